"""`lrlib progress --rerun`, as a command with real kernels."""

import csv
import subprocess
import sys

import nbformat
import pytest

RIGHT = "def score(theta, x):\n    return theta[0] + theta[1] * x\n"
CHECK = "check('score', score)"
IMPORT = f"from my_logistic import score\n{CHECK}"
ENDLESS = "def logit(p):\n    while True:\n        print(p)\ncheck('logit', logit)"
DEAF = "import signal, time\nsignal.signal(2, signal.SIG_IGN)\ntime.sleep(60)"
NOTEBOOKS = {
    "forged/a.ipynb": [f"def score(theta, x):\n    return theta[1] * x\n{CHECK}"],
    "messy/a.ipynb": ["open('a.ipynb', 'w').write('lost')", "input()", RIGHT + CHECK],
    "endless/a.ipynb": [ENDLESS, RIGHT + CHECK],
    "slow/a.ipynb": [*["import time; time.sleep(1)"] * 20, RIGHT + CHECK],
    "dead/a.ipynb": ["import os; os._exit(0)", RIGHT + CHECK],
    "deaf/a.ipynb": [DEAF, RIGHT + CHECK],
    "own/a.ipynb": [IMPORT],
    "none/a.ipynb": [f"exec(open('my_logistic.py').read())\n{CHECK}"],
    "shared/a.ipynb": [IMPORT],
    "shared/b.ipynb": [RIGHT + CHECK],
}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Each notebook claims to have passed, and names a kernel that is not here."""
    root, v4 = tmp_path_factory.mktemp("class"), nbformat.v4
    claim = v4.new_output("stream", text="✓ Right. Trust me.")
    kernel = {"kernelspec": {"name": "theirs", "display_name": "Theirs"}}
    for name, sources in NOTEBOOKS.items():
        cells = [v4.new_markdown_cell("# 00 · Start here")]
        cells += map(v4.new_code_cell, ["from lrlib import check", *sources])
        cells[-1].outputs = [claim]
        (root / name).parent.mkdir(exist_ok=True)
        nbformat.write(v4.new_notebook(cells=cells, metadata=kernel), root / name)
    for folder in [".", "own", "shared"]:
        (root / folder / "my_logistic.py").write_text(RIGHT)
    before = files(root)
    out = tmp_path_factory.mktemp("out") / "out.csv"
    words = "-m", "lrlib", "progress", ".", "--rerun", "--timeout=10", "--csv", out
    done = subprocess.run(
        [sys.executable, *words], cwd=root, capture_output=True, text=True, check=True
    )
    rows = csv.reader(out.read_text(encoding="utf-8-sig").splitlines())
    table = {(row[0], row[2]): tuple(row[3:]) for row in rows}
    return done, table, before == files(root)


def files(root):
    return {path: path.is_file() and path.read_bytes() for path in root.rglob("*")}


def test_it_warns_shows_a_bar_and_changes_no_file(run):
    done, table, unchanged = run
    assert done.stdout.startswith("--rerun runs other people's code")
    assert f"{len(NOTEBOOKS)}/{len(NOTEBOOKS)}" in done.stderr
    assert table["messy/a.ipynb", "score"] == ("passed", "")
    assert unchanged


def test_saved_outcomes_are_ignored(run):
    assert run[1]["forged/a.ipynb", "score"] == ("wrong", "no_intercept")


def test_an_endless_answer_costs_only_its_own_exercise(run):
    assert run[1]["endless/a.ipynb", "logit"] == ("wrong", "interrupted")
    assert run[1]["endless/a.ipynb", "score"] == ("passed", "")


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("slow", "it took over 10 s"),
        ("dead", "its Python process ended"),
        ("deaf", "a cell would not stop"),
    ],
)
def test_a_notebook_that_stops_early_is_named(name, why, run):
    assert f"{why}: {name}/a.ipynb" in run[0].stdout
    assert run[1][f"{name}/a.ipynb", "score"] == ("untried", "not_reached")


def test_a_notebook_gets_its_own_module_and_nobody_elses(run):
    done, table, _ = run
    assert table["own/a.ipynb", "score"] == ("passed", "")
    assert table["none/a.ipynb", "score"] == ("wrong", "cell_error")
    assert table["shared/a.ipynb", "score"] == ("wrong", "cell_error")
    assert "Give each learner a folder: shared/a.ipynb" in done.stdout
    assert "does not lie beside it: none/a.ipynb" in done.stdout
    assert "(No module named 'my_logistic'): shared/a.ipynb" in done.stdout
