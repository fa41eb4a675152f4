"""Find the notebooks under some paths, and tell which lesson each one is."""

import hashlib
import json
import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from lrlib.teaching.course import Cell, sources, syllabus, titles
from lrlib.teaching.results import Result, results_in

type Notes = defaultdict[
    str, list[Path]
]  # something to report, and the files it is true of
CLUTTER = ".", "__MACOSX", "__pycache__"


class Unusable(Exception):
    """Why a file cannot be counted."""


@dataclass
class HandIn:
    path: Path
    lesson: str  # a name from the syllabus, or the title of a teacher's own notebook
    results: dict[str, Result]
    digest: bytes

    @property
    def passed(self) -> int:
        return sum(result.outcome == "passed" for result in self.results.values())


def is_notebook(path: Path) -> bool:
    """Some browsers add .txt or .json to the name of a download."""
    return ".ipynb" in path.name.lower()


def cells_of(content: bytes) -> list[Cell]:
    try:
        cells: list[Cell] = json.loads(content)["cells"]
    except json.JSONDecodeError:
        raise Unusable("it is cut short, damaged or not a notebook") from None
    return cells


def lesson_of(cells: list[Cell], results: dict[str, Result]) -> str:
    """Go by the title, or else by the exercises, since files get renamed."""
    headings = titles(cells)
    for lesson in syllabus().values():
        if lesson.title in headings:
            return lesson.name
    if not results or "lrlib" not in sources(cells, "code"):
        raise Unusable("it is not a lesson, and has no exercise")
    for lesson in syllabus().values():
        if 2 * len(results.keys() & lesson.exercises) > len(lesson.exercises):
            return lesson.name
    return headings[0] if headings else "Untitled"


def read(path: Path) -> HandIn:
    try:
        if not path.is_file():  # a pipe would be waited on for ever
            raise Unusable("it is a broken link, or not an ordinary file")
        cells = cells_of(content := path.read_bytes())
        results = results_in(cells)
        lesson = lesson_of(cells, results)
    except OSError as error:
        raise Unusable(f"it cannot be read ({error.strerror})") from None
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError):
        raise Unusable("it is not a notebook that Jupyter saved") from None
    return HandIn(path, lesson, results, hashlib.sha256(content).digest())


def files_in(folder: Path, notes: Notes) -> Iterator[Path]:
    """Everything below it but checkpoints, hidden files and Python environments."""

    def refused(error: OSError) -> None:
        reason = f"Skipped, as it cannot be read ({error.strerror})"
        notes[reason].append(Path(error.filename))

    for parent, folders, names in os.walk(folder, onerror=refused):
        folders[:] = sorted(name for name in folders if not name.startswith(CLUTTER))
        if "pyvenv.cfg" in names:
            folders.clear()
            continue
        for link in filter(Path.is_symlink, (Path(parent, name) for name in folders)):
            notes["Skipped, as it is a link to a folder"].append(link)
        for path in (Path(parent, name) for name in sorted(names)):
            if path.name.startswith(CLUTTER) or path.suffix == ".py":
                continue
            if is_notebook(path):
                yield path
            else:
                notes["Not a notebook"].append(path)


def gather(paths: Sequence[Path], notes: Notes) -> list[HandIn]:
    """Read each notebook once. One that cannot be used is noted, and stops nothing."""
    files: dict[str, Path] = {}
    for given in paths:
        for path in files_in(given, notes) if given.is_dir() else [given]:
            files.setdefault(os.path.realpath(path), path)
    handins = []
    for path in files.values():
        try:
            handins.append(read(path))
        except Unusable as why:
            notes[f"Skipped, as {why}"].append(path)
    return handins
