"""The lessons and the manual, and what can be read off a notebook's cells."""

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

type Cell = dict[str, Any]
PACKAGE = Path(__file__).parents[1]
CHECK = re.compile(r"""^[^#\n]*?\bcheck\(\s*(?:name\s*=\s*)?(["']?)(\w+)\1""", re.M)


@dataclass(frozen=True)
class Lesson:
    name: str  # its file's, without the extension
    title: str
    exercises: tuple[str, ...]


def shipped(inside: str, beside: str, pattern: str) -> list[Path]:
    """Files inside the package if it came from a wheel, or else beside it."""
    places = PACKAGE / inside, PACKAGE.parent / beside
    return sorted(next(filter(Path.is_dir, places)).glob(pattern))


def lessons() -> list[Path]:
    return shipped("lessons", "notebooks", "[0-9][0-9]_*.ipynb")


def manual() -> dict[str, Path]:
    return {path.stem: path for path in shipped("docs", "docs", "*.md")}


def text(lines: str | list[str]) -> str:
    """A notebook may store text whole or as a list of lines."""
    return "".join(lines).replace("\r\n", "\n")


def sources(cells: list[Cell], kind: str) -> str:
    return "\n".join(text(c["source"]) for c in cells if c["cell_type"] == kind)


def titles(cells: list[Cell]) -> list[str]:
    """The top-level headings, each without the question that follows its colon."""
    found = re.findall(r"^# +([^:\n]+)", sources(cells, "markdown"), re.M)
    return [title.strip() for title in found]


@cache
def syllabus() -> dict[str, Lesson]:
    """Each lesson by name, with its exercises in the order that a learner meets."""
    found = {}
    for path in lessons():
        cells = json.loads(path.read_bytes())["cells"]
        calls = CHECK.findall(sources(cells, "code"))
        names = dict.fromkeys(name for quoted, name in calls if quoted)
        found[path.stem] = Lesson(path.stem, titles(cells)[0], tuple(names))
    return found
