"""Write files whole, and other people's text as nothing but text."""

import csv
import io
import os
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path

COLUMNS = "file", "lesson", "exercise", "outcome", "mistake"


def place(content: bytes, target: Path, replace: bool = False) -> bool:
    """Write a new file whole. Return False, and touch nothing, if the name is taken.

    It gets its name only once it is complete, or half a lesson could later pass for
    the learner's work.
    """
    if os.path.lexists(target) and not replace:
        return False
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            file.write(content)
        if free := replace or not os.path.lexists(target):
            draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
    return free


def printable(text: str) -> str:
    """Spell out the characters that a terminal would obey, such as escape."""
    return "".join(
        c if c.isprintable() or unicodedata.category(c) == "Zs" else ascii(c)[1:-1]
        for c in text
    )


def as_cell(text: str) -> str:
    """Put an apostrophe before what a spreadsheet would take for a sum or a number."""
    text = printable(text)
    formula = unicodedata.normalize("NFKC", text).lstrip().startswith(tuple("=+-@"))
    number = text and not any(map(str.isalpha, text))
    return f"'{text}" if formula or number else text


def sheet(rows: Iterable[Sequence[str]]) -> bytes:
    """A CSV file, with the mark by which Excel knows that it is UTF-8."""
    writer = csv.writer(page := io.StringIO(), quoting=csv.QUOTE_ALL)
    writer.writerows(map(as_cell, row) for row in [COLUMNS, *rows])
    return page.getvalue().encode("utf-8-sig")


def is_sheet(path: Path) -> bool:
    """Whether this is an earlier `sheet`, with no column added."""
    return path.is_file() and path.read_bytes().startswith(sheet([]))
