"""Read a table as people save it. `lrlib manual own-data` gives the rules."""

import os
import warnings
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from lrlib.analysis.errors import TableError, find, skipping
from lrlib.analysis.findings import Finding
from lrlib.analysis.tables.columns import Column, absent
from lrlib.analysis.tables.delimited import Delimited
from lrlib.analysis.tables.grid import MOST_BYTES, Grid, check_size
from lrlib.analysis.tables.layout import body_of, distinct
from lrlib.analysis.tables.numbers import WHOLE, is_whole, numbers_in
from lrlib.analysis.tables.options import BY_COLUMN, BY_FILE, Options
from lrlib.analysis.tables.summaries import margins, summary_rows
from lrlib.analysis.tables.workbook import SIGNATURES, Workbook
from lrlib.analysis.text import key, listed, suggestion


class Reading:
    """A file or DataFrame as a `table`, in which doubtful columns are left as labels.

    `doubts` has the question about each of those, and `notes` what was done on the way.
    Rows keep the numbers or labels that their owner sees. `amounts` must be numbers.
    """

    def __init__(self, source: Any, options: Any, amounts: Collection[str] = ()):
        self.options, known = Options(options), BY_FILE + BY_COLUMN
        for name in self.options.keys() - known:
            raise TableError(f"There is no option {name!r}.{suggestion(name, known)}")
        self.notes, self.doubts = list[Finding](), dict[str, TableError]()
        self.units, self.amounts = dict[str, str](), {*map(key, amounts)}
        skip, marks = self.options.listed("skip_rows"), None
        if isinstance(source, pd.DataFrame):
            cells = source.set_axis(distinct(source.columns), axis=1)
            cells = cells if cells.index.is_unique else cells.reset_index(drop=True)
            rows = cells.index
            cells = cells.drop(skip, errors="ignore") if skip else cells
        else:
            grid = grid_of(content(source), self.options)
            cells = body_of(grid, self.options)
            rows, marks, self.notes = grid.lengths.index, grid.marks, grid.notes
            del grid
        if skipped := rows.intersection(skip).tolist():
            self.notes.append(Finding("skipped", rows=skipped))
        for given in options.values():
            for name in given if isinstance(given, Mapping) else ():
                find(name, cells.columns, "column")
        coded = self.options.listed("categorical")
        self.coded = [find(name, cells.columns, "column") for name in coded]
        index, columns = cells.index, dict[Any, Any](cells.items())
        del cells  # so that each column's text can be let go once it is read
        for name in columns:
            columns[name] = self.prepared(columns[name])
        if marks is not None:  # in a text file, one column speaks for the others
            marks.update(*(c.marks for c in columns.values() if isinstance(c, Column)))
        for name in columns:
            columns[name] = self.typed(name, columns[name], marks or set())
        self.table = pd.DataFrame(columns, index, copy=False)

    def prepared(self, cells: "pd.Series[Any]") -> Any:
        """Cells that have a type of their own keep it. Text becomes a `Column`."""
        words = [
            self.options.of(str(cells.name), o) for o in ("missing", "not_missing")
        ]
        kind = pd.api.types.infer_dtype(cells) if cells.dtype == object else ""
        if kind in ("floating", "integer", "mixed-integer-float", "empty"):
            return pd.to_numeric(cells)
        if kind in ("date", "datetime"):
            return pd.to_datetime(cells, errors="coerce", utc=True).dt.tz_localize(None)
        if cells.dtype == "category":
            gone = absent([key(level) for level in cells.cat.categories], *words)
            return cells.cat.remove_categories(cells.cat.categories[gone])
        return Column(cells, *words) if cells.dtype.kind in "OUS" else cells

    def typed(self, name: str, cells: Any, marks: set[str]) -> Any:
        if (decimal := "".join(self.options.of(name, "decimal"))) not in ("", ".", ","):
            raise TableError(f"A decimal mark is '.' or ',', not {decimal!r}.")
        if isinstance(column := cells, Column):
            try:
                way = {decimal} if decimal else marks, key(name) in self.amounts
                cells = column.labels() if name in self.coded else column.typed(*way)
            except TableError as doubt:
                cells, self.doubts[name] = column.labels(), doubt.with_traceback(None)
            self.units[name] = column.unit
            self.notes += column.notes(labels=cells.dtype == "category")
        codes = numbers_in(self.options.of(name, "missing"))[0]  # -999 covers -999.00
        return cells.mask(cells.isin(codes)) if len(codes) else cells

    def check_summaries(self, matters: Any = True) -> None:
        """Ask about rows of totals, if their being kept `matters`."""
        table, most = self.table, np.clip(10**5 // (len(self.table) + 1), 5, 30)
        numbers = table.select_dtypes("number", "timedelta").iloc[:, :most]
        found = summary_rows(X := numbers.to_numpy(float, na_value=np.nan))
        for _, x in table.items() if 0 < X.size < 10_000 else ():
            found |= x.dtype == "category" and margins(X, x.cat.codes.to_numpy(int) + 1)
        unsettled = ~table.index.isin(self.options.listed("keep_rows")) & matters
        if rows := table.index[found & unsettled].tolist():
            raise TableError(
                f"Row{'s' * (len(rows) > 1)} {listed(rows)} may not be among the "
                "examples: the numbers there are sums, means or the like of others.",
                skipping(rows) | {"keep every row": {"keep_rows": rows}},
            )


def read_table(source: Any, **options: Any) -> pd.DataFrame:
    """A CSV, TSV, xlsx, xls or ods file as a DataFrame, from a path, file or bytes.

    Where the file can be read in more than one way, a `TableError` names the option
    that settles it: `encoding`, `separator`, `sheet`, `header`, `skip_rows`,
    `keep_rows`, `pad`, `decimal`, `missing`, `not_missing` or `categorical`.
    """
    reading = Reading(source, options)
    reading.check_summaries()
    for doubt in reading.doubts.values():
        raise doubt
    for note in reading.notes:
        if note.kind == "encoding":
            words = f"This is not Unicode. Read as {note.encoding}, a guess, it has "
            words += f"{listed(note.words)}. If those are garbled, pass encoding=."
            warnings.warn(words, UnicodeWarning, stacklevel=2)
    table = reading.table.reset_index(drop=True)
    for name, kind in table.dtypes.items():
        if name in reading.units and kind == "category":  # it was text
            codes = name in reading.coded and all(map(WHOLE.fullmatch, kind.categories))
            table[name] = table[name].astype(float if codes else kind.categories.dtype)
        x = table[name].to_numpy()
        if x.dtype == float and is_whole(x[:99]) and is_whole(x):
            table[name] = x.astype(int) if np.abs(x).max(initial=0) < 2**53 else x
        if name in reading.coded:
            table[name] = table[name].astype("category")
    return table


def grid_of(data: bytes, options: Options) -> Grid:
    if data.startswith(SIGNATURES):
        return Workbook(data, options.get("sheet"))
    return Delimited(data, options.get("encoding"), options.get("separator"))


def content(source: Any) -> bytes:
    """The bytes of a path, an open file or an upload."""
    if hasattr(source, "read"):
        source = source.read(MOST_BYTES + 1)
        source = source.encode() if isinstance(source, str) else source
    elif isinstance(source, str | os.PathLike):
        check_size((path := Path(source).expanduser()).stat().st_size)
        source = path.read_bytes()
    if not isinstance(source, bytes | bytearray | memoryview):
        raise TableError(f"A table is a DataFrame or a file, not {type(source)}.")
    check_size(len(source))
    return bytes(source)
