"""The Python behind an exercise's Run button. The browser tests run it on Pyodide."""

import numpy as np
import pytest

from lrlib import best_fit, datasets
from tools.book.browser.best_fit import best_fit as in_the_page
from tools.book.browser.cell import LONGEST, run
from tools.book.recording.names import definitions

LESSON = """
import numpy as np
from lrlib import datasets
tumours = datasets.tumours()
m, edges = len(tumours.y), np.array([np.inf, np.nan, 2])
"""
RIGHT = "def mine(p):\n    return np.log(p / (1 - p))\ncheck('logit', mine)"


@pytest.fixture(scope="module")
def steps():
    exec(LESSON, names := {})
    made = {"names": dict(definitions(LESSON, names))}
    return [made, {"exercise": "score"}, {"exercise": "logit"}]


def test_an_answer_has_the_lessons_imports_and_numbers(steps):
    result = run("logit", {"score": "", "logit": f"print(m, edges)\n{RIGHT}"}, steps)
    assert (result["passed"], result["printed"]) == (True, "569 [inf nan  2.]\n")


def test_only_what_it_uses_of_an_earlier_answer_is_run(steps):
    earlier = "def odds(p):\n    return p / (1 - p)\nprint('not wanted')"
    sources = {"score": earlier, "logit": RIGHT.replace("p / (1 - p)", "odds(p)")}
    result = run("logit", sources, steps)
    assert (result["passed"], result["printed"]) == (True, "")
    assert run("logit", {"score": "def (", "logit": RIGHT}, steps)["passed"]


@pytest.mark.parametrize(
    ("source", "part", "words"),
    [
        ("x = 1\ndef f(:", "error", "line 2:  def f(:"),
        ("x = 1\n1 / 0", "error", "line 2:  1 / 0"),
        ("raise SystemExit", "error", "SystemExit"),
        ("tumours.y", "error", "`tumours` is in the notebook, but not in this page"),
        (RIGHT.replace("np.log", "lgo"), "feedback", "Check the spelling.\n"),
        ("import no_such_library", "error", "This page has NumPy alone."),
        ("2 + 2", "printed", "4\n"),
        ("check('score', lambda t, x: t[0] + t[1] * x)", "feedback", "✓ Right"),
    ],
)
def test_what_does_not_pass_says_why(source, part, words, steps):
    result = run("logit", {"score": "", "logit": source}, steps)
    assert words in "".join(result[part]).replace("<pre>", "\n")
    assert not result["passed"]


def test_a_flood_of_printing_is_cut_short(steps):
    sources = {"score": "", "logit": "for i in range(9999): print(i)"}
    assert len(run("logit", sources, steps)["printed"]) == LONGEST


@pytest.mark.parametrize("l2", [0, 1])
def test_the_pages_best_fit_agrees_with_the_librarys(l2):
    for data in datasets.challenger(), datasets.tumours("mean area", "mean texture"):
        ours, theirs = (fit(data.X, data.y, l2) for fit in (in_the_page, best_fit))
        np.testing.assert_allclose(ours, theirs, rtol=1e-4)


@pytest.mark.parametrize(
    ("x", "words"), [([1, 2, 3, 4], "separated"), ([2, 2, 2, 2], "collinear")]
)
def test_the_pages_best_fit_refuses_where_there_is_none(x, words):
    with pytest.raises(ValueError, match=words):
        in_the_page(np.column_stack([np.ones(4), x]), [0, 0, 1, 1])
