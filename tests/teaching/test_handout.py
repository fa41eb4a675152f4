"""`lrlib copy --no-solutions` and `lrlib manual`."""

import json
import re

import nbformat
import pytest

from lrlib.cli import main
from lrlib.teaching.course import PACKAGE, manual
from lrlib.teaching.handout import NOTICE, without_solutions
from tests.lessons.reading import LESSONS, SOLUTION, cells, prose


def test_a_handout_lacks_the_solutions_and_nothing_else(tmp_path):
    main(["copy", str(tmp_path), "--no-solutions"])
    for path in LESSONS:
        handout = tmp_path / path.name
        nbformat.validate(json.loads(handout.read_bytes()))
        folds = "<details><summary>Solution", "<details><summary>Model answer"
        kept = [c.source for c in cells(path) if not c.source.startswith(folds)]
        kept[0] += f"\n\n{NOTICE}"
        assert [cell.source for cell in cells(handout)] == kept
        assert not SOLUTION.search(prose(handout))
        assert prose(handout).count(">Hint") == prose(path).count(">Hint")
        assert "def " not in str([cell.outputs for cell in cells(handout, "code")])


def test_a_model_answer_goes_too():
    said = ["# Title", "<details><summary>Model answer</summary>\n\nSo.\n\n</details>"]
    notebook = nbformat.v4.new_notebook(
        cells=[*map(nbformat.v4.new_markdown_cell, said)]
    )
    assert b"So." not in without_solutions(nbformat.writes(notebook).encode())


def test_making_it_again_changes_nothing(tmp_path, capsys):
    for _ in range(2):
        main(["copy", str(tmp_path), "--no-solutions"])
    assert f"already up to date: {len(LESSONS)}." in capsys.readouterr().out


def test_a_folder_that_holds_solutions_is_kept_but_refused(tmp_path, capsys):
    (old := tmp_path / LESSONS[1].name).write_bytes(LESSONS[1].read_bytes())
    with pytest.raises(SystemExit, match="not fit to hand out"):
        main(["copy", str(tmp_path), "--no-solutions"])
    assert f"still holding solutions:\n  {old.name}" in capsys.readouterr().out
    assert old.read_bytes() == LESSONS[1].read_bytes()


def test_the_manual_lists_and_prints_its_pages(capsys):
    main(["manual"])
    assert re.search("lrlib manual teaching +Teaching", capsys.readouterr().out)
    main(["manual", "classifier"])
    assert capsys.readouterr().out == manual()["classifier"].read_text(encoding="utf-8")


def test_the_library_cites_only_what_an_installed_copy_can_reach():
    code = "".join(path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py"))
    assert not re.findall(r"docs/\S+", code)
    assert (
        {"classifier"} <= set(re.findall(r"`lrlib manual (\S+)`", code)) <= {*manual()}
    )
