"""A lesson with its hints, and without its solutions."""

import json
import re

from lrlib.teaching.course import text

SOLUTION = re.compile(r"<summary>(Solution|Model answer)")
NOTICE = "*This copy keeps the hints and leaves out the solutions.*"


def without_solutions(lesson: bytes) -> bytes:
    """Drop each solution's cell. The library's own code shows only once it is run."""
    notebook = json.loads(lesson)
    cells = [c for c in notebook["cells"] if not SOLUTION.search(text(c["source"]))]
    for cell in cells:
        if cell["cell_type"] == "code" and "show_source(" in text(cell["source"]):
            cell.update(outputs=[], execution_count=None)
    opening = f"{text(cells[0]['source'])}\n\n{NOTICE}"
    cells[0]["source"] = opening.splitlines(keepends=True)
    handout = json.dumps(notebook | {"cells": cells}, indent=1, ensure_ascii=False)
    return f"{handout}\n".encode()
