"""How records are written row by row, and read back for resuming: one class a format."""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date
from typing import IO, Any

from ...columns import Column, flat_row, json_record
from ...model import Record
from .escaping import csv_cell, to_json

NOT_OURS = "it was not made by this command with the same --format, --columns, --explain and --text"
_LONGEST_HEADER = 4096
_WHOLE_TIME = re.compile(rb"(?:[,\t]|[+-]\d\d:\d\d)\Z")  # or none at all


def columns_named(names: Iterable[str], wanted: Sequence[Column]) -> list[Column]:
    """A resumed file keeps the columns that it has. One of an earlier release has fewer than are wanted today."""
    by_name = {column.name: column for column in wanted}
    try:
        kept = [by_name[name] for name in names]
    except KeyError as name:
        raise ValueError(f"{NOT_OURS}, or the column {name} was added to it") from None
    if {column.needs for column in kept} != {column.needs for column in wanted}:
        raise ValueError(NOT_OURS)
    return kept


class Format:
    header = ""

    def __init__(self, columns: Sequence[Column] = ()) -> None:
        self.columns = columns

    @property
    def names(self) -> Collection[str]:
        return [column.name for column in self.columns]

    def row(self, record: Record) -> str:
        raise NotImplementedError

    def adopt(self, file: IO[bytes]) -> int:
        """Make later rows match those of this file, and return where its rows start. ValueError if it is not ours."""
        raise NotImplementedError

    def whole_rows(self, file: IO[bytes]) -> Iterator[bytes]:
        """Yield the rows from the file's position on, but not one that was half written.

        An editor may leave out the end of the last line. That row is yielded with one, for the caller to write.
        """
        for line in file:
            if line.endswith(b"\n"):
                yield line
            elif self._read_or_empty(line):
                yield line + b"\n"

    def _read_or_empty(self, row: bytes) -> dict[str, Any]:
        try:
            return self.read(row)
        except (ValueError, TypeError, csv.Error):
            return {}

    def read(self, row: bytes) -> dict[str, Any]:
        return dict(json.loads(row))


class JsonRows(Format):
    def row(self, record: Record) -> str:
        return to_json(flat_row(record, self.columns), date.isoformat) + "\n"

    def adopt(self, file: IO[bytes]) -> int:
        opening = f'{{"{next(iter(self.names))}":'.encode()
        if not opening.startswith(start := file.read(len(opening))):
            raise ValueError(NOT_OURS)
        if (line := start + file.readline()).endswith(b"\n"):
            self._adopt_keys(self.read(line))
        return 0

    def _adopt_keys(self, keys: Collection[str]) -> None:
        self.columns = columns_named(keys, self.columns)


class JsonRecords(JsonRows):
    def __init__(self, flags: Collection[str]) -> None:
        self._flags = flags

    @property
    def names(self) -> Collection[str]:
        return json_record(Record(), self._flags)

    def row(self, record: Record) -> str:
        return to_json(json_record(record, self._flags)) + "\n"

    def _adopt_keys(self, keys: Collection[str]) -> None:
        if any(
            (key in keys) != (key in self.names) for key in ("candidates", "text", "as_of", "first_seen", "history")
        ):
            raise ValueError(NOT_OURS)


def csv_line(cells: Iterable[Any], separator: str) -> str:
    csv.writer(line := io.StringIO(), delimiter=separator).writerow(cells)
    return line.getvalue()


class Csv(Format):
    def __init__(self, columns: Sequence[Column], separator: str = ",") -> None:
        self.columns, self._separator = columns, separator
        self.header = csv_line(self.names, separator)

    def row(self, record: Record) -> str:
        return csv_line(map(csv_cell, flat_row(record, self.columns).values()), self._separator)

    def adopt(self, file: IO[bytes]) -> int:
        csv.field_size_limit(2**31 - 1)
        if not (line := file.readline(_LONGEST_HEADER)).endswith(b"\n") and self.header.encode().startswith(line):
            return 0
        self.columns, self.header = columns_named(self._cells(line), self.columns), line.decode()
        return len(line)

    def whole_rows(self, file: IO[bytes]) -> Iterator[bytes]:
        """A row goes on past line ends while a quotation mark is open."""
        lines, quotes = [], 0
        for line in file:
            lines.append(line)
            quotes += line.count(b'"')
            if line.endswith(b"\n") and not quotes % 2:
                yield b"".join(lines)
                lines.clear()
        rest = b"".join(lines)
        if len(lines) > 1 and (b"\r\n" in rest or not self.header.endswith("\r\n")):  # no cell of ours holds these
            raise ValueError("a quotation mark is never closed. Mend that row, or delete it")
        if quotes % 2 or not (cells := self._read_or_empty(rest)):
            return
        if rest.endswith(b"\r"):
            yield rest + b"\n"
        elif list(cells)[-1] == "fetched_at" and _WHOLE_TIME.search(rest):  # only a time shows whether it was cut
            yield rest + b"\r\n"

    def _cells(self, row: bytes) -> list[str]:
        return next(csv.reader([row.decode("utf-8-sig")], delimiter=self._separator), [])

    def read(self, row: bytes) -> dict[str, Any]:
        return dict(zip(self.names, self._cells(row), strict=True))
