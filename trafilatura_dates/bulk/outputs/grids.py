"""What a table file is written from: our columns, after the user's own if those are kept."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from datetime import date, datetime, time
from typing import Any, NamedTuple

from ..inputs.lists import open_sheet
from ..inputs.sheets import ABSENT, Row, is_empty
from .escaping import to_json

_PREFIX = "dates_"
_TYPED = (bool, int, float, date, datetime)
_EXACT = 2**53


class OwnTable(NamedTuple):
    """The input table. It is read anew for each pass, so that its cells never wait in memory."""

    path: str
    name: str
    title: str
    kind: str
    header_row: int
    names: list[str]
    kinds: list[type]  # the one type that can hold all of a column's cells

    def rows(self) -> Iterator[Row]:
        with ExitStack() as stack:
            yield from open_sheet(stack, stack.enter_context(open(self.path, "rb")), self.name, self.title or None).rows


def _kind(cell: Any) -> type:
    is_exact = abs(cell) < _EXACT if type(cell) is int else not getattr(cell, "tzinfo", None)
    return type(cell) if type(cell) in _TYPED and is_exact else str


def measure(path: str, name: str, title: str | None) -> OwnTable:
    """Go through a table for its full width and types. A Parquet file states them."""
    with ExitStack() as stack:
        sheet = open_sheet(stack, stack.enter_context(open(path, "rb")), name, title)
        seen: list[set[type]] = []
        for row in sheet.rows if sheet.kind != "parquet" else ():
            seen += [set() for _ in range(len(row.cells) - len(seen))]
            for kinds, cell in zip(seen, row.cells, strict=False):
                if not is_empty(cell):
                    kinds.add(_kind(cell))
    width = max([len(sheet.names), *(column + 1 for column, kinds in enumerate(seen) if kinds)])
    seen += [set() for _ in range(width - len(seen))]
    names = [*sheet.names, *map(sheet.name_of, range(len(sheet.names), width))]
    kinds_found = [
        float if kinds == {int, float} else kinds.pop() if len(kinds) == 1 else str for kinds in seen[:width]
    ]
    names = ["url"] if sheet.kind == "list" and not sheet.names else names
    return OwnTable(path, name, sheet.title, sheet.kind, sheet.header_row, names, kinds_found)


def unclashed(added: dict[str, type], own: OwnTable | None) -> dict[str, type]:
    """A name that the table has already, in any case, stays its own; ours gets a prefix."""
    taken, renamed = {name.strip().lower() for name in own.names} if own else set(), {}
    for name, kind in added.items():
        while name in taken:
            name = _PREFIX + name
        renamed[name] = kind
    return renamed


def distinct(names: Sequence[str]) -> list[str]:
    """JSON and Parquet need every column to have a name of its own."""
    given: dict[str, None] = {}
    for column, name in enumerate(names, 1):
        while not name or name in given:
            name = f"{name or 'column'} {column}"
        given[name] = None
    return list(given)


def as_text(cell: Any) -> str | None:
    if cell is None or cell is ABSENT or cell != cell:  # the last is NaN
        return None
    if isinstance(cell, bytes):
        return cell.decode("utf-8", "backslashreplace")
    if isinstance(cell, (date, time)):
        return cell.isoformat().removesuffix("T00:00:00")  # a spreadsheet's day is a time at midnight
    return to_json(cell, as_text) if isinstance(cell, (dict, list, tuple)) else str(cell)


class Grid(NamedTuple):
    added: dict[str, type]
    rows: Iterable[Sequence[Any]]  # of the added columns
    own: OwnTable | None

    @property
    def own_kinds(self) -> list[type]:
        return self.own.kinds if self.own else []

    @property
    def names(self) -> list[str]:
        return [*(self.own.names if self.own else ()), *self.added]

    def whole_rows(self) -> Iterator[list[Any]]:
        if self.own is None:
            return map(list, self.rows)
        columns, padding = range(len(self.own.names)), ABSENT if self.own.kind == "json" else None
        return (
            [*(row.cells[column] if column < len(row.cells) else padding for column in columns), *added]
            for added, row in zip(self.rows, self.own.rows(), strict=True)
        )
