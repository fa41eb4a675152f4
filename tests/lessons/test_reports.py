"""The written reports of lessons 16 and 18, and the project's file and checker."""

import contextlib
import io
import re

import pytest

from lrlib import check
from tests.lessons.reading import SOLUTION, cells, lesson, prose, untouched

PROJECT = lesson("18")


def stated(text, pattern):
    return [n.replace("−", "-") for n in re.search(pattern, text).groups()]


def test_lesson_16s_paragraph_gives_the_tables_figures():
    played, text = untouched(lesson("16")), prose(lesson("16"))
    for sex, start in [("women", "an estimated"), ("men", "the figures were")]:
        figures = r" (\d+)%.*? (\d\d)%.*? (\d\.\d) .*?(−?\d\.\d) to (\d\.\d)\)"
        row = played.names["table"].loc[sex]
        shown = [f"{n:.{int(i > 1)}f}" for i, n in enumerate(row)]
        assert stated(text, start + figures) == shown
    assert stated(text, r"cross-validated (AUC \S+)\)")[0] in played.printed


def test_the_model_answer_runs_and_reports_what_it_prints():
    fold = prose(PROJECT).partition("<summary>Model answer</summary>")[2]
    _, code, report, *_ = re.split("```(?:python)?", fold)
    with contextlib.redirect_stdout(io.StringIO()) as out:
        exec(code, dict(untouched(PROJECT).names))
    risks = stated(report, r"estimated (\d+)%.*?, (\d+)% would.*? (\d+) to (\d+),")
    assert re.search(r"\[{}\. {}\.\] \[ ?{}\. {}\.\]".format(*risks), out.getvalue())
    scores = stated(report, r"loss was (\S+) .*? (0\.\d+), and the AUC was (0\.\d+)")
    words = "log loss {}, against the baseline's {}\nAUC {}\n"
    assert words.format(*scores) in out.getvalue()


def test_the_learners_file_is_kept_and_is_read_afresh(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    setup, names = [cell.source for cell in cells(PROJECT, "code")[:2]], {}
    exec("\n".join(setup), names)
    assert check("project_fit", names["load"]()).outcome == "untried"
    file, work = tmp_path / "my_logistic.py", SOLUTION.search(prose(PROJECT))[1]
    file.write_text(work)
    exec(setup[1], names)
    assert file.read_text() == work
    assert check("project_awkward", names["load"]())


@pytest.mark.parametrize(
    ("stage", "right", "slip", "mistake"),
    [
        ("fit", "np.append(0, ", "np.append(self.l2, ", "not_level"),
        ("predict", "== self.classes[1]", "== 1", "words"),
        ("awkward", "X @ jump).max() < 1e-5", "slope).max() < 1e-3", "tiny"),
        ("awkward", "while loss(", "while False and loss(", "outlier"),
        ("awkward", "np.exp(-np.logaddexp(0, -z))", "1 / (1 + np.exp(-z))", None),
        ("refuse", "self.l2 == 0 and", "", "sound"),
        ("awkward", " + pull @ theta**2 / 2", "", "overshoot"),
        ("refuse", "not np.isfinite(X).all()", "False", "gap"),
        ("refuse", "!= 2", "< 2", "three_classes"),
    ],
)
def test_the_checker_names_what_breaks_a_classifier(stage, right, slip, mistake):
    source, names = SOLUTION.search(prose(PROJECT))[1], {}
    assert right in source
    exec(source.replace(right, slip), names)
    feedback = check(f"project_{stage}", names["MyLogistic"], seed=0)
    assert (feedback.passed, feedback.mistake) == (False, mistake)
