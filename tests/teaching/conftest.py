"""Hand-ins whose exercise cells were really run, once, by Jupyter."""

import copy
import csv

import nbformat
import pytest
from nbclient import NotebookClient

from lrlib.cli import main
from tests.lessons.reading import lesson

TEACHERS = """from lrlib import Exercise, check
own = Exercise("odds_of", lambda p: p / (1 - p), {"p": [0.2, 0.9]},
    mistakes={"upside_down": lambda p: (1 - p) / p},
    words={"upside_down": "Those are the odds against."})"""
ANSWERS = {
    "setup": f"import numpy as np, lrlib\n{TEACHERS}",
    "right": 'def f(p):\n    return np.log(p / (1 - p))\n\n\ncheck("logit", f)',
    "flipped": 'check("logit", lambda p: -np.log(p / (1 - p)))',
    "nothing": 'check("logit", lambda p: print(p))',
    "unfinished": 'def f(p):\n    return (\n\n\ncheck("logit", f)',
    "printed": 'print(check("logit", lambda p: 2 * np.log(p / (1 - p))))',
    "fragile": 'check("sigmoid", lambda z: 1 / (1 + np.exp(-z)))',
    "borrowed": 'check("sigmoid", lambda z: lrlib.sigmoid(z))',
    "score": 'check("score", lambda theta, x: theta[0] + theta[1] * x)',
    "own right": "check(own, lambda p: 1 / (1 / p - 1))",
    "own wrong": "check(own, lambda p: 1 / p - 1)",
}


@pytest.fixture(scope="session")
def answers():
    cells = [nbformat.v4.new_code_cell(source) for source in ANSWERS.values()]
    NotebookClient(nbformat.v4.new_notebook(cells=cells), allow_errors=True).execute()
    return dict(zip(ANSWERS, cells, strict=True))


@pytest.fixture
def work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def hand_in(answers, work):
    """Save a lesson with these answers in it, after `change` has had its cells."""

    def save(name, *chosen, number="01", change=lambda cells: None):
        notebook = nbformat.read(lesson(number), 4)
        notebook.cells += [copy.deepcopy(answers[key]) for key in chosen]
        change(notebook.cells)
        (path := work / name).parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(notebook, path)
        return path

    return save


@pytest.fixture
def progress(work, capsys):
    """What the command prints, and its CSV by file and exercise."""

    def run(*words):
        main(["progress", *(words or ["."]), "--csv", ".out.csv"])
        with (work / ".out.csv").open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
        assert list(rows[0]) == ["file", "lesson", "exercise", "outcome", "mistake"]
        table = {(r["file"], r["exercise"]): (r["outcome"], r["mistake"]) for r in rows}
        assert len(table) == len(rows)
        return capsys.readouterr().out, table

    return run
