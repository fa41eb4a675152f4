"""`lrlib progress`, on outcomes that are saved in notebooks."""

import json
import os
import zipfile

import nbformat
import pytest

from lrlib.classroom.exercises.catalogue import EXERCISES
from lrlib.cli import main
from lrlib.teaching.course import syllabus
from lrlib.teaching.results import from_words
from lrlib.teaching.writing import as_cell
from tests.lessons.reading import LESSONS, ROOT

ONE = "01_sigmoid.ipynb"
UNTRIED, PASSED = ("untried", ""), ("passed", "")


@pytest.mark.parametrize("options", [[], ["--no-solutions"]])
def test_a_fresh_copy_has_every_exercise_untried(options, progress):
    main(["copy", "logistic-regression", *options])
    said, table = progress("--view=learner")
    assert set(table.values()) == {UNTRIED}
    assert {name for _, name in table} == {
        name for lesson in syllabus().values() for name in lesson.exercises
    }
    assert len({file for file, _ in table}) == len(LESSONS)
    assert said.splitlines()[-2].startswith("Next: score, in ")


@pytest.mark.parametrize(
    ("answer", "exercise", "expected"),
    [
        ("right", "logit", PASSED),
        ("nothing", "logit", ("wrong", "no_return")),
        ("unfinished", "logit", ("wrong", "cell_error")),
        ("printed", "logit", ("wrong", "factor")),
        ("borrowed", "sigmoid", ("borrowed", "")),
        ("own wrong", "odds_of", ("wrong", "upside_down")),
    ],
)
def test_each_outcome_is_read(answer, exercise, expected, hand_in, progress):
    hand_in(ONE, answer)
    assert progress()[1][ONE, exercise] == expected


@pytest.mark.parametrize("answer", ["flipped", "nothing", "fragile", "borrowed"])
def test_the_ids_alone_and_the_words_alone_agree(answer, hand_in, progress):
    reworded = {"text/plain": "Said in quite another way."}
    hand_in("a.ipynb", answer, change=lambda c: c[-1].outputs[0].update(data=reworded))
    hand_in("b.ipynb", answer, change=lambda c: c[-1].outputs[0].update(metadata={}))
    table = progress()[1]
    a, b = ([v for k, v in table.items() if k[0][0] == name] for name in "ab")
    assert a == b != [UNTRIED] * len(a)


def test_a_learner_sees_what_is_done_and_what_is_next(hand_in, progress):
    hand_in("00_start_here.ipynb", number="00")
    hand_in(ONE, "right", "flipped", "fragile")
    said = progress()[0]
    assert "01_sigmoid     1 of 3 passed\n  passed    logit\n" in said
    assert "  fragile   sigmoid: The formula is right." in said
    assert f"Next: boundary_line, in {ONE}." in said


def test_after_the_last_exercise_comes_the_next_lesson(hand_in, progress):
    hand_in("00_start_here.ipynb", "score", number="00")
    assert "Next: lesson 01_sigmoid." in progress()[0]


def test_a_class_has_pass_rates_and_its_commonest_mistakes(hand_in, progress):
    answers = ["right", "nothing", "flipped", "flipped", "own right"]
    for name, answer in zip("abcde", answers, strict=True):
        hand_in(f"{name}/{ONE}", answer)
    said, table = progress()
    assert "01_sigmoid: 5 hand-ins" in said
    assert " 20% passed (1 of 5; 3 wrong; 1 untried)\n    2 × " in said
    assert f"        c/{ONE}, d/{ONE}\n    1 × no_return: Your function returns" in said
    assert "odds_of         20% passed (1 of 5; 4 untried)" in said
    assert "practice, not exams" in said
    assert table[f"a/{ONE}", "odds_of"] == UNTRIED


def test_a_teachers_own_notebook_counts(answers, work, progress):
    title = nbformat.v4.new_markdown_cell("# 01 · Our odds")
    unrun = nbformat.v4.new_code_cell("check(own, my_odds)")
    for name, cell in [("a", answers["own wrong"]), ("b", unrun)]:
        notebook = nbformat.v4.new_notebook(cells=[title, answers["setup"], cell])
        nbformat.write(notebook, work / f"{name}.ipynb")
    said, table = progress()
    assert "01 · Our odds: 2 hand-ins" in said
    assert "1 × upside_down: Those are the odds against." in said
    assert list(table.values()) == [("wrong", "upside_down"), UNTRIED]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("np.log", "np.exp", ("untried", "edited")),
        ("    return", "return", ("untried", "edited")),
        ("\n", "  \r\n# A remark.\n", PASSED),
    ],
)
def test_an_edit_after_the_run_voids_it(old, new, expected, hand_in, progress):
    def edit(cells):
        cells[-1].source = cells[-1].source.replace(old, new)

    hand_in(ONE, "right", change=edit)
    said, table = progress()
    assert table[ONE, "logit"] == expected
    assert ("edited after it ran" in said) == (expected != PASSED)


def test_a_lesson_is_known_without_its_name_title_or_a_cell(hand_in, progress):
    def prune(cells):
        cells[:] = [c for c in cells[1:] if 'check("boundary_line"' not in c.source]

    hand_in("李雷.IPYNB", "right", change=prune)
    said, table = progress()
    assert "Renamed, and read as 01_sigmoid: 李雷.IPYNB" in said
    assert "no cell for boundary_line" in said
    assert list(table.values()) == [PASSED, ("untried", "no_cell"), UNTRIED]


def test_copies_are_counted_once(hand_in, progress):
    hand_in(ONE, "flipped")
    hand_in("01_sigmoid-Copy1.ipynb", "right")
    for clutter in [".ipynb_checkpoints", "__MACOSX", "env/lib"]:
        path = hand_in(f"{clutter}/{ONE}")
    (path.parents[1] / "pyvenv.cfg").touch()
    said, table = progress(".", ONE, "--view", "class")
    assert "100% passed (1 of 1)" in said
    assert "counted once" in said
    assert "Next: boundary_line, in 01_sigmoid-Copy1.ipynb." in progress()[0]
    assert {file for file, _ in table} == {ONE, "01_sigmoid-Copy1.ipynb"}


def test_twins_are_pointed_out_and_can_be_read_as_one_learners(hand_in, progress):
    hand_in("01 (1).ipynb", "right")
    hand_in("01 (2).ipynb", "right")
    said = progress()[0]
    assert all(words in said for words in ["(2 of 2)", "byte for byte", "--view"])
    assert "1 of 3 passed" in progress(".", "--view", "learner")[0]


def test_bad_files_are_named_and_stop_nothing(hand_in, progress, work):
    whole = hand_in(ONE, "right").read_bytes()
    bad = {
        "cut.ipynb": whole[: len(whole) // 2],
        "empty.ipynb": b"",
        "binary.ipynb": b"\x89PNG\xff",
        "list.ipynb": b"[1]",
        "deep.ipynb": b"[" * 100_000,
        "odd.ipynb": b'{"cells": [{"cell_type": "code", "source": 3}]}',
        "forged.ipynb": whole.replace(b'"passed"', b'"splendid"'),
        "foreign.ipynb": nbformat.writes(nbformat.v4.new_notebook()).encode(),
        "essay.docx": b"PK",
    }
    for name, content in bad.items():
        (work / name).write_bytes(content)
    (work / "link.ipynb").symlink_to("nowhere")
    os.mkfifo(work / "pipe.ipynb")
    said, table = progress()
    assert all(name in said for name in [*bad, "link.ipynb", "pipe.ipynb"])
    assert {file for file, _ in table} == {ONE}


def test_lessons_saved_with_an_earlier_release_are_read(work, progress):
    with zipfile.ZipFile(ROOT / "tests/released/0.2.0/lessons.zip") as old:
        old.extractall(work)
    path = work / "04_gradients.ipynb"
    cells = (notebook := json.loads(path.read_bytes()))["cells"]
    (cell,) = [c for c in cells if 'check("sigmoid_slope"' in "".join(c["source"])]
    cell["outputs"][0]["data"] = {"text/plain": ["✓ Right. It gave the right result."]}
    path.write_text(json.dumps(notebook))
    said, table = progress()
    assert table.pop((path.name, "sigmoid_slope")) == PASSED
    assert set(table.values()) == {UNTRIED, ("untried", "no_cell")}
    assert "Next: gradient, in 04_gradients.ipynb." in said
    assert "Skipped" not in said


def test_old_words_become_todays_id_or_stand_for_themselves():
    words = EXERCISES["score"].words["swapped"]
    assert from_words("score", "wrong", words).mistake == "swapped"
    assert from_words("score", "wrong", "Long gone.").mistake == "Long gone."


def test_names_stay_text(hand_in, progress):
    for name in ["=1+1.ipynb", "red\x1b[31m\n.ipynb", 'é, "张".ipynb']:
        hand_in(name, "flipped")
    said, table = progress()
    assert "\x1b" not in said
    assert {file for file, _ in table} == {
        "'=1+1.ipynb",
        r"red\x1b[31m\n.ipynb",
        'é, "张".ipynb',
    }
    assert all(as_cell(t) == f"'{t}" for t in ["+a", "-a", "@a", " =a", "＝a", "1-2"])


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (f". --csv {ONE}", "is a notebook's"),
        (". --csv new.IPYNB", "is a notebook's"),
        (". --csv marks.csv", "was not written by --csv"),
        (". --csv link.csv", "was not written by --csv"),
        (". --csv lost/out.csv", "no folder lost"),
        (". lost", "no file or folder lost"),
        ("marks.csv", "found no lesson in marks.csv"),
    ],
)
def test_a_slip_is_named_and_harms_no_file(words, reason, hand_in, work):
    hand_in(ONE, "right")
    (work / "marks.csv").write_text("name,mark")
    (work / "link.csv").symlink_to(ONE)
    before = {path: path.read_bytes() for path in work.iterdir()}
    with pytest.raises(SystemExit, match=reason):
        main(["progress", *words.split()])
    assert {path: path.read_bytes() for path in work.iterdir()} == before
