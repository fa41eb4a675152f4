"""The cells of an xlsx, xls or ods workbook."""

import io
import re
import zipfile
from typing import Any
from xml.etree.ElementTree import ParseError, fromstring

import numpy as np
import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from lrlib.analysis.errors import TableError
from lrlib.analysis.findings import Finding
from lrlib.analysis.tables.grid import TOP, Grid, check_size
from lrlib.analysis.tables.numbers import UNSAVED
from lrlib.analysis.text import as_text

SIGNATURES = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MOST_UNPACKED = 500_000_000
FILLED = re.compile(rb'r="([A-Z]{1,3})(\d+)"[^>]*(?<!/)><(?!/)')
FORMULA = re.compile(
    rb'c r="([A-Z]+)(\d+)"(?![^>]*t="str")[^>]*><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>'
)
HIDDEN = re.compile(rb'<(?:\w+:)?(?:table-)?(row|col)[^>]*(?:hidden="[1t]|"collapse")')


class Workbook(Grid):
    def __init__(self, data: bytes, name: str | None) -> None:
        try:
            parts = sheet_parts(data) if data.startswith(b"PK") else {}
            book = CalamineWorkbook.from_filelike(io.BytesIO(data))
            sheet = chosen_sheet(book, name, merges="" not in parts)
        except (zipfile.BadZipFile, CalamineError, KeyError, ParseError) as error:
            raise TableError(
                "This is a damaged workbook, or has a password, or is another kind of "
                f"file ({error}). Save the table as CSV or xlsx."
            ) from None
        check_size(0, *np.add(sheet.end, 1))
        values = np.array(sheet.to_python(skip_empty_area=False), dtype=object)
        xml = parts.get(sheet.name, parts.get("", b""))
        for letters, row in FORMULA.findall(xml):
            values[int(row) - 1 :, place(letters) - 1 :][:1, :1] = UNSAVED
        filled = (values != "").any(axis=1)
        for (top, j), (bottom, _) in [] if "" in parts else sheet.merged_cell_ranges:
            merged = values[top : bottom + 1, j : j + 1]
            merged[:] = merged[:1]  # only the top cell holds the value
        self.values = pd.DataFrame(
            values[filled], np.flatnonzero(filled) + 1, dtype=object
        )
        self.top = self.values.iloc[:TOP].map(as_text).astype(object)
        self.lengths = pd.Series(int(values.shape[1]), self.values.index)
        hidden = [f"hidden_{kind.decode()}s" for kind in {*HIDDEN.findall(xml)}]
        self.notes = [Finding("sheet", name=sheet.name), *map(Finding, sorted(hidden))]

    def cells(self, rows: "pd.Index[int]", texts: list[int]) -> pd.DataFrame:
        return self.values.loc[rows].mask(lambda cells: cells == "")


def chosen_sheet(book: CalamineWorkbook, name: str | None, merges: bool) -> Any:
    """The named sheet, or the only visible one with anything in it."""
    read, about = book.get_sheet_by_name, book.sheets_metadata
    shown = [s.name for s in about if s.visible == SheetVisibleEnum.Visible]
    if name not in book.sheet_names or not read(str(name), load_merged_cells=False).end:
        shown = [title for title in shown if read(title, load_merged_cells=False).end]
        if name is not None or len(shown) != 1:
            cause = f"The workbook has data on {len(shown)} sheets"
            cause += "." if name is None else f", and none is called {name!r}."
            raise TableError(cause, {f"read {t!r}": {"sheet": t} for t in shown})
    return read(name or shown[0], load_merged_cells=merges)


def place(letters: bytes) -> int:
    """A column's number: A is 1, and AA is 27."""
    return sum((letter - 64) * 26**i for i, letter in enumerate(reversed(letters)))


def sheet_parts(data: bytes) -> dict[Any, bytes]:
    """Each sheet's XML, for what calamine does not tell. An ods file has one, ""."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    if (size := sum(part.file_size for part in archive.infolist())) > MOST_UNPACKED:
        raise TableError(
            f"The workbook unpacks to {size // 10**6:,} MB, and the limit is "
            f"{MOST_UNPACKED // 10**6} MB. Save the sheet that you need as CSV."
        )
    if "content.xml" in archive.namelist():
        return {"": archive.read("content.xml")}
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    paths, parts = {link.get("Id"): link.attrib["Target"] for link in links}, {}
    for sheet in fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        path = "xl/" + paths[link].split("xl/")[-1]
        parts[sheet.get("name")] = xml = archive.read(path)
        rows, letters = 0, {b"A"}
        for cell in FILLED.finditer(xml):  # calamine makes room up to the farthest one
            letters.add(cell[1])
            rows = max(rows, int(cell[2]))
        check_size(0, rows, max(map(place, letters)))
    return parts
