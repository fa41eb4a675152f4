"""The buttons that need the repository's address."""

import nbformat
import pytest

from tests.lessons.reading import ROOT, cells, lesson
from tools.book.launch import BRANCH, buttons, colab_copy, repository
from tools.book.lesson import PARTS


@pytest.mark.parametrize(
    "address",
    ["a-b/c.d", "https://github.com/a-b/c.d/", "https://github.com/a-b/c.d.git"],
)
def test_an_address_is_read_however_it_was_copied(address):
    assert repository(address) == "a-b/c.d"


@pytest.mark.parametrize("address", ["https://example.org/a/b", "a", 'a/b"><i>'])
def test_any_other_address_is_refused(address):
    with pytest.raises(ValueError, match="OWNER/REPO"):
        repository(address)


def test_there_are_buttons_only_with_an_address():
    alone, known = (
        PARTS.launch("01.ipynb", ways) + PARTS.upload(ways)
        for ways in (buttons(repository(text), "01.ipynb") for text in ("", "a/b"))
    )
    assert "https:" not in alone
    assert "/v2/gh/a/b/HEAD?urlpath=lab/tree/notebooks/01.ipynb" in known
    assert f"colab.research.google.com/github/a/b/blob/{BRANCH}/01.ipynb" in known
    assert f"refs/heads/{BRANCH}" in (ROOT / ".github/workflows/pages.yml").read_text()


def test_colabs_copy_installs_the_course_before_anything_runs():
    copy = colab_copy("a/b", lesson("01"))
    nbformat.validate(copy)
    install, *code = [cell for cell in copy.cells if cell.cell_type == "code"]
    assert "%pip install --quiet git+https://github.com/a/b" in install.source
    assert code == cells(lesson("01"), "code")
    assert f"/a/b/blob/{BRANCH}/00_start_here.ipynb)" in copy.cells[-1].source
