"""What every reader of lists and tables gives: named columns, and rows that are read once."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, Literal, NamedTuple

from .urls import INVISIBLE, is_url

ABSENT: Any = type("Absent", (), {"__bool__": lambda _: False})()  # the cell of a key that a JSON object lacks

_SAMPLE_ROWS, _SAMPLE_BYTES = 200, 8_000_000
_URL_WORD = re.compile(r"(?:urls?|uri|links?|href|address|website|permalink)(?![a-z])", re.IGNORECASE)
_LONGEST_HEADING = 60
_NUMBER = re.compile(r"#?[\d.,:/ -]+")
_MARKUP = re.compile(r"\s*<[a-z!?]", re.IGNORECASE)


class Row(NamedTuple):
    number: int  # of its line, or of the row as its program shows it
    cells: Sequence[Any]
    links: Mapping[int, str] = {}  # by column: where a cell's text leads
    problem: str = ""  # why it could not be read

    def cell(self, column: int) -> Any:
        return self.cells[column] if column < len(self.cells) else None

    def address(self, column: int) -> Any:
        """A cell's text if that is a whole URL, or else its hyperlink."""
        text = self.cell(column)
        return text if column not in self.links or (is_url(text) and "://" in text) else self.links[column]


class Sheet(NamedTuple):
    kind: Literal["list", "csv", "json", "xlsx", "parquet"]
    names: list[str]  # empty without a header. A JSON file adds to them as its rows show new keys.
    rows: Iterator[Row]
    above: Sequence[Row] = ()  # the titles and notes above the header
    header_row: int = 0
    title: str = ""  # of a worksheet
    other_titles: Sequence[str] = ()  # of the other worksheets that hold URLs

    @property
    def unit(self) -> str:
        return "row" if self.kind in ("xlsx", "parquet") else "line"

    def name_of(self, column: int) -> str:
        return (self.names[column] if column < len(self.names) else "") or f"column {column + 1}"


def is_empty(cell: object) -> bool:
    return cell is None or cell is ABSENT or (isinstance(cell, str) and not cell.strip(INVISIBLE))


def is_markup(cell: object) -> bool:
    return isinstance(cell, str) and _MARKUP.match(cell.removeprefix("\ufeff")) is not None


def names_urls(heading: object) -> bool:
    return isinstance(heading, str) and len(heading) <= _LONGEST_HEADING and bool(_URL_WORD.search(heading))


def sampled(rows: Iterator[Row]) -> tuple[list[Row], Iterator[Row]]:
    """Return the first rows, and all of them."""
    sample, size = [], 0
    for row in rows:
        sample.append(row)
        size += sum(len(cell) for cell in row.cells if isinstance(cell, (str, bytes)))
        if len(sample) == _SAMPLE_ROWS or size > _SAMPLE_BYTES:
            break
    return sample, chain(sample, rows)


def _inputs_in(row: Row, mark: str) -> set[int]:
    cells = enumerate(map(row.address, range(len(row.cells))))
    return {column for column, cell in cells if (is_url(cell) and mark in cell) or is_markup(cell)}


def _filled(row: Row) -> list[Any]:
    return [cell for cell in row.cells if not is_empty(cell)]


def find_header(sample: Sequence[Row]) -> int | None:
    """The index of the header. Titles may stand above it, and rows with no URL below it."""
    # A heading such as "Article.URL" looks like a bare host, so those count only if there is nothing else.
    inputs = [_inputs_in(row, "/") for row in sample]
    inputs = inputs if any(inputs) else [_inputs_in(row, "") for row in sample]
    widest = max(map(len, map(_filled, sample)), default=0)
    # A title may be a link too, but it stands alone in its row.
    first = next((i for i, row in enumerate(sample) if inputs[i] and (len(_filled(row)) > 1 or widest == 1)), None)
    columns = set().union(*inputs[first or 0 :])
    fits = []
    for index, row in enumerate(sample[:first]):
        cells, headings = _filled(row), [row.cell(column) for column in columns] if columns else row.cells
        if any("://" in str(cell) for cell in cells):
            continue
        is_named = any(map(names_urls, headings))
        is_words = all(isinstance(cell, str) and not _NUMBER.fullmatch(cell) for cell in cells)
        if len(cells) > 1 and (is_named or (is_words and not all(map(is_empty, headings)))):
            fits.append((2 * len(cells) > widest, is_named, -index))
        elif cells and ((is_named and len(str(cells[0]).split()) <= 3) or str(cells[0]).lower() == "html"):
            fits.append((widest == 1, True, -index - len(sample)))
    return -max(fits)[2] % len(sample) if fits else None


def under_header(kind: Literal["csv", "xlsx"], rows: Iterator[Row]) -> Sheet:
    """Find the header among the rows of a grid. Empty rows are no rows."""
    sample, rows = sampled(row for row in rows if row.problem or row.links or _filled(row))
    if (header := find_header(sample)) is None:
        return Sheet(kind, [], rows)
    for _ in range(header + 1):
        next(rows)
    names = ["" if is_empty(cell) else str(cell) for cell in sample[header].cells]
    return Sheet(kind, names, rows, sample[:header], sample[header].number)
