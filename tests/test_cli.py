"""`lrlib copy` and `lrlib lab`. .ci/install tries them from real installs."""

import errno
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest
from jupyterlab.labapp import LabApp

from lrlib.cli import main
from tests.lessons.reading import LESSONS


def test_every_lesson_is_copied(tmp_path, capsys):
    main(["copy", str(folder := tmp_path / "my 课程" / "new")])
    copies = {path.name: path.read_bytes() for path in folder.iterdir()}
    assert copies == {path.name: path.read_bytes() for path in LESSONS}
    assert f"Copied {len(LESSONS)} lessons" in capsys.readouterr().out


@pytest.mark.parametrize("command", ["copy", "lab"])
def test_nothing_is_overwritten(command, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(LabApp, "launch_instance", lambda _: None)
    main(["copy", str(tmp_path)])
    edited, lost, linked = (tmp_path / path.name for path in LESSONS[:3])
    edited.write_text("my answers")
    lost.unlink()
    linked.unlink()
    linked.symlink_to(tmp_path / "elsewhere")
    capsys.readouterr()
    main([command, str(tmp_path)])
    said = capsys.readouterr().out
    assert edited.read_text() == "my answers"
    assert lost.read_bytes() == LESSONS[1].read_bytes()
    assert not (tmp_path / "elsewhere").exists()
    assert all(
        words in said
        for words in [
            "Copied 1 lesson ",
            f": {len(LESSONS) - 3}.",
            edited.name,
            linked.name,
        ]
    )


def test_lab_has_a_default_folder_and_passes_options_on(tmp_path, monkeypatch):
    monkeypatch.setattr(LabApp, "launch_instance", (launched := []).extend)
    monkeypatch.chdir(tmp_path)
    main(["lab", "--port", "9000"])
    assert [path.name for path in tmp_path.iterdir()] == ["logistic-regression"]
    assert launched[-2:] == ["--port", "9000"]


def test_a_file_in_the_folders_place_is_named(tmp_path):
    (tmp_path / "taken").write_text("mine")
    with pytest.raises(SystemExit, match="taken: File exists"):
        main(["copy", str(tmp_path / "taken")])


def test_a_full_disk_leaves_no_half_lesson(tmp_path, monkeypatch):
    class Full(io.FileIO):
        def write(self, content):
            super().write(content[:10])
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "open", lambda path, mode, **_: Full(path, mode))
    with pytest.raises(SystemExit, match="No space left"):
        main(["copy", str(tmp_path)])
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "words", ["--no-browser mine", "mine --no-browser", "--port 9000 mine --no-browser"]
)
def test_the_folder_may_come_anywhere(words, tmp_path, monkeypatch):
    monkeypatch.setattr(LabApp, "launch_instance", (launched := []).extend)
    monkeypatch.chdir(tmp_path)
    main(["lab", *words.split()])
    assert [path.name for path in tmp_path.iterdir()] == ["mine"]
    assert "mine" not in launched
    assert launched[-1] == "--no-browser"


def test_lab_among_the_lessons_opens_them(tmp_path, monkeypatch):
    monkeypatch.setattr(LabApp, "launch_instance", (launched := []).extend)
    main(["copy", str(tmp_path)])
    monkeypatch.chdir(tmp_path)
    main(["lab"])
    assert launched[0] == f"--ServerApp.root_dir={tmp_path}"
    assert not any(path.is_dir() for path in tmp_path.iterdir())


def test_any_folder_name_can_be_printed(tmp_path):
    command = [sys.executable, "-m", "lrlib", "copy", tmp_path / "课程"]
    subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, check=True)


def test_a_copy_that_is_killed_leaves_no_half_lesson(tmp_path):
    dying = (
        "import resource, signal, sys; from lrlib.cli import main;"
        "signal.signal(signal.SIGXFSZ, signal.SIG_DFL);"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999)); main(sys.argv[1:])"
    )
    assert (
        subprocess.run([sys.executable, "-B", "-c", dying, "copy", tmp_path]).returncode
        < 0
    )
    assert not list(tmp_path.glob("*.ipynb"))
