"""Run one lesson as a new learner has it, and record each picture as it is made.

The folder gains the pictures, a file for each explorer, names.json for the exercises,
and cells.json, which lists the figures of each cell and the files that it wrote.
"""

import json
from contextlib import chdir, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import nbformat
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

import lrlib
from lrlib.classroom.pictures.figures import Panels, canvas_of
from lrlib.classroom.widgets.explorer import Explorer
from tools.book.cells import exercise_of, prose_about, tagged
from tools.book.recording.album import Album
from tools.book.recording.film import film, poster, watched
from tools.book.recording.names import definitions
from tools.book.recording.plan import Plan


def write(path: Path, data: Any) -> None:
    path.write_text(json.dumps(data, separators=(",", ":"), default=float), "utf-8")


class Recorder:
    """Stands in for `show`, `Explorer` and `check` while the cells run."""

    def __init__(self, folder: Path) -> None:
        self.album = Album(folder)
        self.names: dict[str, Any] = {"__name__": "__main__"}
        self.answers: list[Any] = []
        self.figures: list[dict[str, Any]] = []
        self.explorers: list[Explorer] = []
        self.reels = 0

    def show(self, axes: Panels, alt: str) -> None:
        self.figures.append({"alt": alt} | self.album.still(canvas_of(axes)))

    def explorer(self, *args: Any, **controls: Any) -> Explorer:
        self.explorers.append(Explorer(*args, **controls))
        return self.explorers[-1]

    def check(self, _name: Any, function: Any, seed: Any = None) -> None:
        self.answers.append(function)

    def run(self, source: str, prose: str) -> list[dict[str, Any]]:
        """Run a cell, and give its figures."""
        self.figures, self.explorers = [], []
        exec(source, self.names)
        return self.figures + [self.filmed(each, prose) for each in self.explorers]

    def filmed(self, explorer: Explorer, prose: str) -> dict[str, Any]:
        plan = Plan(explorer, prose)
        answers = {
            name: value
            for name, value in self.names.items()
            if any(value is answer for answer in self.answers)
        }
        with watched(self.names, answers) as called:
            reel = film(explorer, plan, self.album, called)
        file, self.reels = f"explorer-{self.reels}.json", self.reels + 1
        write(self.album.folder / file, reel)
        facts = {"alt": explorer.alt, "reel": file, "limits": sorted(plan.limits)}
        return facts | poster(reel, self.album)


def record(path: Path, folder: Path) -> None:
    cells, recorder = nbformat.read(path, 4).cells, Recorder(folder)
    made, steps = {}, list[dict[str, Any]]()
    with (
        patch.multiple(
            lrlib, show=recorder.show, Explorer=recorder.explorer, check=recorder.check
        ),
        TemporaryDirectory() as scratch,
        chdir(scratch),
        redirect_stdout(None),
        threadpool_limits(1),  # each core has a lesson of its own
    ):
        for i, cell in enumerate(cells):
            if cell.cell_type != "code":
                continue
            before = {*Path().glob("*.py")}
            figures = recorder.run(cell.source, prose_about(cells, i))
            new = {*Path().glob("*.py")} - before
            files = {file.name: file.read_text("utf-8") for file in new}
            made[i] = {"figures": figures, "files": files}
            if name := exercise_of(cell):
                steps.append({"exercise": name})
            elif not (tagged(cell, "hide-input") or tagged(cell, "notebook-only")):
                steps.append({"names": dict(definitions(cell.source, recorder.names))})
    write(folder / "names.json", steps)
    write(folder / "cells.json", made)
