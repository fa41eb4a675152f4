"""Decide what a column of text holds: numbers, truth values, dates or labels.

It is numbers only if every cell fits one form. If most do, the reader is asked.
"""

import re
import warnings
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format

from lrlib.analysis.errors import Choices, TableError, skipping
from lrlib.analysis.findings import Finding
from lrlib.analysis.tables.numbers import (
    MISSING,
    MONEY,
    NO_NUMBER,
    UNSAVED,
    is_whole,
    numbers_in,
)
from lrlib.analysis.text import as_text, tidy, visible

MONTH = (
    "(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sept?(ember)?"
    "|oct(ober)?|nov(ember)?|dec(ember)?)"
)
DATE = re.compile(
    r"([a-z]{3,9},? )?(\d{4}([-/.]\d\d?){2}|(\d\d?[-/.]){2}(\d\d){1,2}"
    r"|\d{4}年\d\d?月(\d\d?日)?|(19|20)\d\d-[01]\d|\d\d?:\d\d(:\d\d)?( ?[ap]m)?"
    rf"|(\d\d?[-. ]*)?{MONTH}[-., ]+(\d\d?[a-z]{{0,2}},? )?\d{{2,4}})"
    r"([T ,]+\d\d?:\d\d.*)?",
    re.I,
)
GRADE = re.compile(r"[\d.]+( ?\+| or .*| ?(-|–|to) ?[\d.]+| - \D+)|[<>≤≥]=? ?[\d.]+")
# A cell with no mark, or one whose marks might only be grouping thousands.
GROUPED = re.compile(r"[^.,]*|\D*[1-9]\d{0,2}([.,]\d\d)*([.,]\d{3})+\D*")
GUARDED = re.compile(r"""'(.*)'|="(.*)"|'(-?[\d.,]+)""")


def absent(texts: list[str], missing: Collection[str], keep: Collection[str]) -> Any:
    """Which texts mean "missing". A dash does not, on a scale such as -, +, ++."""
    signed = len(texts) < 20 and any(text.endswith(("+", "±")) for text in texts)
    words = {*MISSING - ({"-", "--"} if signed else set()), *missing} - set(keep)
    return np.array([text.casefold() in words for text in texts], dtype=bool)


class Column:
    """One column's cells. All the work is done once for each distinct text."""

    def __init__(self, cells: "pd.Series[Any]", missing: list[str], keep: list[str]):
        self.name, self.rows, self.keep = str(cells.name), cells.index, keep
        codes, found = pd.factorize(cells.to_numpy(object))
        texts = np.array([*map(bare, found)], dtype=object)
        gone = absent(texts.tolist(), missing, keep)
        self.texts, self.unit = texts[~gone].tolist(), ""
        self.absent = [t for t in texts[gone] if t and t.casefold() not in missing]
        self.codes = np.append(np.where(gone, -1, (~gone).cumsum() - 1), -1)[codes]
        self.counts, joined = np.bincount(self.codes + 1)[1:], "".join(self.texts)
        marks = [mark for mark in ".," if mark in joined] or ["."]
        if marks[0] in joined and all(map(GROUPED.fullmatch, self.texts)):
            marks = [".", ","]
        readings = {mark: numbers_in(self.texts, mark) for mark in marks}
        read = {m: self.counts[~np.isnan(v)].sum() for m, (v, _) in readings.items()}
        self.readings = {m: readings[m] for m in marks if read[m] == max(read.values())}
        (mark, (values, _)), *others = self.readings.items()
        proven = not (others or np.isnan(values).any() or is_whole(values))
        self.marks = {mark} if proven else set()  # that its file is proven to use

    def spread(self, values: Any, dtype: Any = None) -> "pd.Series[Any]":
        """From one value for each distinct text to one for each row."""
        each = pd.Series(values, dtype=dtype).array
        return pd.Series(each.take(self.codes, allow_fill=True), self.rows)

    def labels(self) -> "pd.Series[Any]":
        """Programs write whole numbers both ways, so 2.0 is 2. But 1.10 is not 1.1."""
        texts = [re.sub(r"^(\d+)\.0+$", r"\1", tidy(t)) or None for t in self.texts]
        return self.spread(texts, "category")

    def typed(self, marks: set[str], amount: bool) -> "pd.Series[Any]":
        """The column's values. `marks` are the decimal marks of its file."""
        if UNSAVED in (texts := self.texts):
            place = self.cell(texts.index(UNSAVED))
            raise TableError(f"{place}. Open the workbook, and save it again.")
        if texts and all(map(DATE.fullmatch, texts)):
            return self.labels() if (d := dates_in(texts)) is None else self.spread(d)
        if texts and all(text.casefold() in ("true", "false") for text in texts):
            truths = [text.casefold() == "true" for text in texts]
            return self.spread(truths, bool if self.codes.min() >= 0 else "boolean")
        ways = [mark for mark in self.readings if {mark} == marks] or [*self.readings]
        values, units = self.readings[ways[0]]
        seen = [u for u, _ in Counter(sorted(units[abs(values) > 0])).most_common()]
        money = [unit for unit in seen if re.fullmatch(MONEY, unit)]
        unit = (money or seen or [""])[0]
        spared = bool(money) | (values == 0)  # there, a missing sign changes nothing
        fits = ~np.isnan(values) & ((units == unit) | ((units == "") & spared))
        zero = {"none"} if values[fits].min(initial=2) == 1 else set()  # it may be 0
        unsaid, odd = NO_NUMBER - zero - {*self.keep}, np.flatnonzero(~fits).tolist()
        strays = [i for i in odd if texts[i].casefold() not in unsaid]
        if texts and not amount and self.is_labels(values, units, fits, strays):
            return self.labels()
        if strays:
            raise self.stray_error(strays, unit)
        self.check_mark(ways, marks)
        self.unit, self.absent = unit, self.absent + [texts[i] for i in odd]
        return self.spread(values)

    def is_labels(self, values: Any, units: Any, fits: Any, strays: list[int]) -> bool:
        texts, counts, kinds = self.texts, self.counts, set(units[~np.isnan(values)])
        huge = np.flatnonzero(values >= 2**53)  # a float would lose its last digits
        if not fits.any() or any(texts[i].isdigit() for i in huge):
            return True
        lettered = any(u.isalpha() and not re.fullmatch(MONEY, u) for u in kinds)
        tight = "" not in kinds and not re.search("[ .,]", "".join(texts[:20]))
        if lettered and len(texts) <= (20 if tight else 5 * (counts.min() > 1)):
            return True  # such as 1A, 2A, 3B
        if not strays:
            return all(text.endswith(")") for text in texts)
        graded = any(GRADE.fullmatch(texts[i]) for i in strays[:12])
        if graded and len(texts) <= 12 and counts[strays].mean() > 2:
            return True  # a scale such as 0, 1, 2, 3+
        words = [i for i in strays if not re.match(r"\W{0,3}\d", texts[i])]
        most = 2 * counts[~np.isnan(values)].sum() >= counts.sum()
        if most and (len(words) <= 3 or 5 * counts[words].sum() <= counts.sum()):
            return False
        return len(words) > 10 or not max(5, len(words), len(strays) / 10) < fits.sum()

    def check_mark(self, ways: list[str], marks: set[str]) -> None:
        """Ask if 1,234 may be a fraction, or 1,2 a list of choices."""
        values = [self.readings[mark][0] for mark in ways]
        marked = {mark: {"decimal": {self.name: mark}} for mark in ways}
        if (differ := np.abs(values[0] - values[-1]) > 0).any():
            a, b = (f"{x[differ][0]:g}" for x in values)
            cause = f"{self.cell(differ.argmax())}, which could be {a} or {b}."
            choices = {f"read it as {a}": marked["."], f"read it as {b}": marked[","]}
            raise TableError(cause, choices)
        pairs = (re.fullmatch(r"(\d\d?)(?:,([1-9]\d?))?", t) for t in self.texts)
        lists = all(pair and int(pair[1]) < int(pair[2] or 100) for pair in pairs)
        if lists and ways == [","] and "." in marks:
            place = self.cell(np.argmax(["," in text for text in self.texts]))
            choices = self.as_labels() | {"read it as a fraction": marked[","]}
            raise TableError(f"{place}: a fraction, or a list of choices?", choices)

    def cell(self, i: Any) -> str:
        row = self.rows[self.codes == i][0]
        return f"In column {self.name!r}, row {row} has {self.texts[i][:60]!r}"

    def as_labels(self) -> Choices:
        return {f"read {self.name!r} as categories": {"categorical": [self.name]}}

    def stray_error(self, strays: list[int], unit: str) -> TableError:
        rows = self.rows[np.isin(self.codes, strays)].tolist()
        words = {"missing": {self.name: [self.texts[i] for i in strays]}}
        choices = {"read such cells as missing": words} if len(strays) <= 30 else {}
        among = "among numbers" + f" in {unit!r}" * bool(unit)
        among += f" ({len(rows):,} rows are like it)" * (len(rows) > 1)
        cause = f"{self.cell(strays[0])}, {among}. Correct it, or say what it means."
        return TableError(cause, choices | self.as_labels() | skipping(rows))

    def notes(self, labels: bool) -> Iterator[Finding]:
        if self.unit:
            kind = "percent" if self.unit == "%" else "unit"
            yield Finding(kind, column=self.name, unit=self.unit)
        if not labels and any(text.endswith(")") for text in self.texts):
            yield Finding("brackets", column=self.name)
        if words := [word for word in self.absent if labels or word.upper() != "NA"]:
            how = {"not_missing": {self.name: words}}
            keep = {f"keep it as a label of {self.name!r}": how} if labels else {}
            yield Finding("missing_words", keep, column=self.name, words=words)


def bare(cell: Any) -> str:
    """A cell as text, without the quotes that Weka and Excel may put round it."""
    text = visible(cell).strip() if type(cell) is str else as_text(cell)
    guarded = GUARDED.fullmatch(text) if text[:1] in "'=" else None
    return guarded[guarded.lastindex or 0] if guarded else text


def dates_in(texts: list[str]) -> pd.DatetimeIndex | None:
    """The dates, if there is just one way to read them. 01/02/2024 alone stays text."""
    readings = []
    for day_first in {False, not texts[0][:4].isdigit()}:
        with suppress(ValueError), warnings.catch_warnings(action="ignore"):
            if "%Y" in (layout := guess_datetime_format(texts[0], day_first) or ""):
                readings.append(pd.to_datetime(texts, format=layout))
    return readings[0] if readings and readings[0].equals(readings[-1]) else None
