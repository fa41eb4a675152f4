"""A stored lesson as the book shows it, with its recording in place of its stills."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jinja2
import nbformat
from nbformat.v4 import new_markdown_cell

from tools.book.cells import exercise_of, tagged
from tools.book.launch import buttons
from tools.book.places import RECORDED

PARTS: Any = (
    jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
    .from_string(Path(__file__).with_name("parts.html.jinja").read_text("utf-8"))
    .module
)
STAND_IN = re.compile(r"^The solution stands in for .*\n?", re.MULTILINE)
DEFINES = re.compile(r"^(def|class) ", re.MULTILINE)


def raw(html: str) -> Any:
    return new_markdown_cell(f"``````{{raw}} html\n{html.strip()}\n``````")


def words_of(outputs: list[Any]) -> Iterator[Any]:
    """The outputs other than pictures, their hidden captions and notes to a learner."""
    for output in outputs:
        data = output.get("data", {})
        if output.output_type == "stream":
            output.text = STAND_IN.sub("", output.text)
        caption = "color:transparent" in data.get("text/html", "")
        if output.get("text") != "" and "image/png" not in data and not caption:
            yield output


def shown(path: Path, cells: list[Any], ways: dict[str, str]) -> Iterator[Any]:
    made = json.loads((RECORDED / path.stem / "cells.json").read_text("utf-8"))
    folder = f"recorded/{path.stem}/"
    files: dict[str, str] = {}  # that the lesson has written, for the learner to edit
    for i, cell in enumerate(cells):
        if tagged(cell, "notebook-only"):
            continue
        if cell.cell_type != "code":
            yield cell
        elif name := exercise_of(cell):
            file = None if DEFINES.search(cell.source) else next(reversed(files), None)
            yield raw(PARTS.exercise(folder, path.stem, name, cell.source, file, files))
        elif made[str(i)]["files"]:
            files |= made[str(i)]["files"]
        elif cell.source.startswith("# Your code goes here."):
            yield raw(PARTS.free_work(ways))
        elif cell.source.startswith("Workbench("):
            yield raw(PARTS.upload(ways))
        else:
            cell.outputs = [*words_of(cell.outputs)]
            yield cell
            for figure in made[str(i)]["figures"]:
                if "reel" in figure:
                    yield raw(PARTS.explorer(folder, figure, ways))
                else:
                    yield raw(PARTS.picture(folder, figure))


def page(path: Path, repo: str) -> Any:
    notebook, ways = nbformat.read(path, 4), buttons(repo, path.name)
    notebook.cells = [*shown(path, notebook.cells, ways)]
    notebook.cells.insert(1, raw(PARTS.launch(path.name, ways)))
    return notebook


def exercises(path: Path) -> list[str]:
    return [*filter(None, map(exercise_of, nbformat.read(path, 4).cells))]
