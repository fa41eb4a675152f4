"""What a lesson's cells are for."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

CHECK = re.compile(r"""^check\(\s*["'](\w+)["']""", re.MULTILINE)


def tagged(cell: Any, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def exercise_of(cell: Any) -> str | None:
    found = cell.cell_type == "code" and CHECK.search(cell.source)
    return found[1] if found and not tagged(cell, "notebook-only") else None


def prose_about(cells: Sequence[Any], i: int) -> str:
    """What may name a setting of cell i's explorer.

    That is the text between the code or headings on either side of it, and any later
    paragraph that sends the reader back to a slider.
    """

    def paragraphs(some: Sequence[Any]) -> list[str]:
        texts = ["#" if c.cell_type == "code" else c.source for c in some]
        return "\n\n".join(texts).split("\n\n")

    before, after = paragraphs(cells[:i])[::-1], paragraphs(cells[i + 1 :])
    near = [takewhile(lambda text: text[:1] != "#", side) for side in (before, after)]
    later = [text for text in after if re.search("back to the (slider|expl)", text)]
    return "\n\n".join([*near[0], *near[1], *later])
