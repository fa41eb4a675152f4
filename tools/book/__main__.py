"""python -m tools.book [https://github.com/OWNER/REPO]"""

import shutil
import sys

import nbformat
from sphinx.cmd.build import build_main

from lrlib.cli import lessons
from tools.book.launch import colab_copy, repository
from tools.book.pages import gather
from tools.book.places import COLAB, PAGES, RECORDED, SITE
from tools.book.recording.store import refresh_all


def build(repo: str) -> int:
    for folder in (PAGES, SITE, COLAB):
        shutil.rmtree(folder, ignore_errors=True)
    refresh_all(lessons())
    gather(lessons(), repo)
    options = ["-q", "--fail-on-warning", "-d", str(PAGES / ".doctrees")]
    if failed := build_main([*options, str(PAGES), str(SITE)]):
        return failed
    for path in lessons():
        shutil.copytree(RECORDED / path.stem, SITE / "recorded" / path.stem)
        shutil.copy(path, SITE / "notebooks")
        if repo:
            COLAB.mkdir(exist_ok=True)
            nbformat.write(colab_copy(repo, path), COLAB / path.name)
    return 0


if __name__ == "__main__":
    try:
        named = repository(" ".join(sys.argv[1:]))
    except ValueError as error:
        sys.exit(str(error))
    sys.exit(build(named))
