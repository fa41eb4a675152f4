"""Gather what Sphinx reads: the README, the lessons, the docs and a reference."""

import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

import nbformat

from tools.book.assets import add_assets
from tools.book.lesson import exercises, page
from tools.book.places import PAGES, ROOT
from tools.reference import reference


def contents(lessons: Sequence[Path]) -> Iterator[str]:
    names = [f"notebooks/{path.stem}" for path in lessons]
    docs = [f"docs/{path.stem}" for path in sorted((PAGES / "docs").glob("*.md"))]
    parts = {
        "Build it": names[:8],
        "Trust it": names[8:15],
        "Use it": names[15:],
        "Manual": [*docs, "CHANGELOG"],
    }
    for caption, pages in parts.items():
        yield "\n".join(
            ["```{toctree}", ":hidden:", f":caption: {caption}", "", *pages, "```"]
        )


def gather(lessons: Sequence[Path], repo: str) -> None:
    for name in ("site/static", "site/templates", "docs"):
        shutil.copytree(ROOT / name, PAGES / Path(name).name)
    for name in ("site/conf.py", "CHANGELOG.md", "LICENSE"):
        shutil.copy(ROOT / name, PAGES)
    (PAGES / "notebooks").mkdir()
    for path in lessons:
        nbformat.write(page(path, repo), PAGES / "notebooks" / path.name)
    add_assets(PAGES / "static", {path.stem: exercises(path) for path in lessons})
    (PAGES / "docs" / "reference.md").write_text("\n\n".join(reference()), "utf-8")
    home = [(ROOT / "README.md").read_text("utf-8"), *contents(lessons)]
    (PAGES / "index.md").write_text("\n\n".join(home), "utf-8")
