"""Rows as a workbook: a new one, or the user's own with columns added."""

from __future__ import annotations

import math
import re
from copy import copy
from datetime import date, datetime, time, timedelta
from typing import IO, Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter, range_boundaries
from openpyxl.worksheet.table import TableColumn

from ..bulk.outputs.escaping import printable
from ..bulk.outputs.flat_rows import DAY_COLUMNS
from ..bulk.outputs.grids import Grid, OwnTable, as_text
from ..bulk.records import LOGGER
from .xlsx_reading import load

_MOST_ROWS, _LONGEST_TEXT, _MOST_DIGITS = 1_048_576, 32_767, 15  # Excel's limits
_FULL_DAY = re.compile(r"(?:19|2\d)\d\d-\d\d-\d\d")  # Excel knows no earlier ones
_NOT_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")
_LEAST_WIDTH = 14


class _Filler:
    """Puts values into cells, and counts those that are too long."""

    def __init__(self) -> None:
        self.cut = 0

    def __call__(self, cell: Any, value: Any, heading: str = "") -> Any:
        if heading.endswith(DAY_COLUMNS) and _FULL_DAY.fullmatch(str(value)):
            value = date.fromisoformat(value)
        is_number = isinstance(value, (int, float)) and math.isfinite(value) and abs(value) < 10**_MOST_DIGITS
        if is_number or (isinstance(value, (date, time, timedelta)) and not getattr(value, "tzinfo", None)):
            cell.value = value
            if isinstance(value, date) and not isinstance(value, datetime):
                cell.number_format = "yyyy-mm-dd"
        elif text := as_text(value):
            self.cut += len(text) > _LONGEST_TEXT
            text = ILLEGAL_CHARACTERS_RE.sub(lambda match: printable(match[0]), text[:_LONGEST_TEXT])
            cell.value, cell.data_type = _NOT_XML.sub("\ufffd", text), "s"  # even if it starts with "="
        return cell


def _set_up(worksheet: Any, header_row: int, headings: dict[int, str]) -> None:
    # Excel calls a workbook damaged if two settings cover one column, and programs save one for all that are empty.
    for letter, setting in list(worksheet.column_dimensions.items()):
        if (setting.min or 0) >= min(headings):
            del worksheet.column_dimensions[letter]
        elif (setting.max or 0) >= min(headings):
            setting.max = min(headings) - 1
    for column, heading in headings.items():
        worksheet.column_dimensions[get_column_letter(column)].width = max(_LEAST_WIDTH, len(heading) + 4)
    worksheet.freeze_panes = f"A{header_row + 1}"


def _new_book(grid: Grid, fill: _Filler) -> Workbook:
    book, rows = Workbook(write_only=True), 1
    sheet = book.create_sheet("Dates")
    _set_up(sheet, 1, dict(enumerate(grid.names, 1)))
    header = [fill(WriteOnlyCell(sheet), name) for name in grid.names]
    for cell in header:
        cell.font = Font(bold=True)
    sheet.append(header)
    headings = [""] * len(grid.own_kinds) + list(grid.added)
    for cells in grid.whole_rows():
        if (rows := rows + 1) > _MOST_ROWS:
            raise ValueError(f"a sheet holds at most {_MOST_ROWS:,} rows: write Parquet, CSV or JSONL")
        sheet.append([fill(WriteOnlyCell(sheet), *pair) for pair in zip(cells, headings, strict=True)])
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(header))}{rows}"
    return book


def _add_filter(sheet: Any, header_row: int, headings: dict[int, str], last_row: int) -> None:
    """Excel calls a workbook damaged if a sheet's filter overlaps one of its tables, so such a table is widened."""
    last_column = get_column_letter(max(headings))
    for table in sheet.tables.values():
        left, top, right, bottom = range_boundaries(table.ref)
        if (top, right + 1) == (header_row, min(headings)) and not table.totalsRowCount:
            first_id = max(column.id for column in table.tableColumns) + 1
            table.tableColumns += [TableColumn(first_id + n, name=name) for n, name in enumerate(headings.values())]
            table.ref = f"{get_column_letter(left)}{top}:{last_column}{bottom}"
            if table.autoFilter:
                table.autoFilter.ref = table.ref
    if not sheet.tables:
        sheet.auto_filter.ref = f"A{header_row}:{last_column}{last_row}"


def _own_book(grid: Grid, own: OwnTable, fill: _Filler) -> Workbook:
    """Styles, links, formulas, titles and the other sheets stay as they are."""
    with open(own.path, "rb") as file:
        book = load(file)
    sheet, width = book[own.title], len(own.names)
    merged = [cells.max_col for cells in sheet.merged_cells.ranges if cells.max_row >= own.header_row]
    headings, last_row = dict(enumerate(grid.added, max([width, *merged]) + 1)), own.header_row
    for column, heading in headings.items():
        fill(sheet.cell(own.header_row, column), heading)._style = copy(sheet.cell(own.header_row, width)._style)
    for row, added in zip(own.rows(), grid.rows, strict=True):
        last_row = row.number
        for (column, heading), value in zip(headings.items(), added, strict=True):
            fill(sheet.cell(row.number, column), value, heading)
    _set_up(sheet, own.header_row, headings)
    _add_filter(sheet, own.header_row, headings, last_row)
    return book


def write_xlsx(file: IO[bytes], grid: Grid) -> None:
    own, fill = grid.own, _Filler()
    (_own_book(grid, own, fill) if own and own.kind == "xlsx" and own.header_row else _new_book(grid, fill)).save(file)
    if fill.cut:
        LOGGER.warning("%d cells were cut at Excel's limit of 32,767 characters; other formats keep them", fill.cut)
