"""Find the lessons, and run them in this process so that tests can reach inside."""

import contextlib
import io
import re
import tempfile
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from unittest.mock import patch

import nbformat
import pytest

import lrlib

ROOT = Path(__file__).parents[2]
LESSONS = sorted((ROOT / "notebooks").glob("[0-9][0-9]_*.ipynb"))
each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


def lesson(number):
    (path,) = [path for path in LESSONS if path.name.startswith(number)]
    return path


def cells(path, kind=None):
    notebook = nbformat.reads(path.read_text(encoding="utf-8"), 4)
    return [cell for cell in notebook.cells if kind in (None, cell.cell_type)]


def prose(path):
    return "\n\n".join(cell.source for cell in cells(path, "markdown"))


SOLUTION = re.compile(r"<summary>Solution</summary>\s+```python\n(.*?)```", re.DOTALL)
PROJECT_FILE = "import pathlib; pathlib.Path('my_logistic.py')"


def solved(path):
    """The lesson's code, with each folded solution run just before its check."""
    everything = cells(path)
    for i, cell in enumerate(everything):
        if cell.cell_type == "code":
            attempt, mark, rest = cell.source.rpartition("\ncheck(")
            if mark:
                folded = SOLUTION.search("".join(c.source for c in everything[i:]))
                saved = f"{PROJECT_FILE}.write_text({folded[1]!r})"
                in_a_file = "load()" in attempt
                yield from (saved, attempt) if in_a_file else (attempt, folded[1])
            yield mark + rest


@dataclass
class Played:
    """What running a lesson left behind."""

    names: dict = field(default_factory=dict)
    explorers: list = field(default_factory=list)
    first_pictures: list = field(default_factory=list)
    first_words: list = field(default_factory=list)  # each explorer's alt and caption
    checks: list = field(default_factory=list)  # (exercise name, feedback)
    answers: dict = field(default_factory=dict)  # the function that each was given
    printed: str = ""


def play(sources):
    played = Played()

    def explorer(*args, real=lrlib.Explorer, **controls):
        played.explorers.append(real(*args, **controls))
        played.first_pictures.append(played.explorers[-1].picture)
        played.first_words.append(repr(played.explorers[-1]))
        return played.explorers[-1]

    def check(name, function, real=lrlib.check):
        played.checks.append((name, real(name, function, seed=0)))
        played.answers[name] = function

    with (
        patch.multiple(lrlib, Explorer=explorer, check=check, show=lambda *_: None),
        contextlib.redirect_stdout(io.StringIO()) as out,
        tempfile.TemporaryDirectory() as scratch,
        contextlib.chdir(scratch),
    ):
        for source in sources:
            exec(source, played.names)
    played.printed = out.getvalue()
    return played


@cache
def untouched(path):
    """The lesson after Run All. Shared, so put back any control that you move."""
    return play(cell.source for cell in cells(path, "code"))


@cache
def worked(path):
    """The lesson with every folded solution typed in."""
    return play(solved(path))


@contextlib.contextmanager
def set_to(explorer, **values):
    """Move controls for the length of a `with` block."""
    before = {name: explorer.controls[name].value for name in values}
    try:
        for name, value in values.items():
            explorer.controls[name].value = value
        yield explorer
    finally:
        for name, value in before.items():
            explorer.controls[name].value = value


def ends(control):
    """Both ends of a slider or switch, or every entry of a menu."""
    if kind := getattr(control, "kind", None):
        moved = (0.5, 1.5) if kind == "handle" else control.value[3:]
        return [control.value, moved]
    if hasattr(control, "options"):
        options = control.options
        return list(options.values() if isinstance(options, dict) else options)
    if hasattr(control, "base"):
        return [control.base**control.min, control.base**control.max]
    return [control.min, control.max] if hasattr(control, "min") else [False, True]
