"""How records are written, and read back for resuming: one class a format."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Iterable, Iterator
from typing import IO, Any

from ...model import DateExtractionResult
from ..records import TEXT_KEYS, Job, Record
from .escaping import csv_cell, to_json
from .flat_rows import flat_row
from .table import HEADER, table_row

_SIDES = ("original", "modified")
_FIELDS = ("date", "source", "detail", "value", "precision", "role", "confidence")


class Format:
    header = ""

    def __init__(self, job: Job) -> None:
        self.job = job

    def row(self, record: Record) -> str:
        raise NotImplementedError

    def continues(self, start: bytes) -> bool:
        """Whether a file that starts so is ours. If it is, later rows match the ones that it has."""
        return False

    def whole_rows(self, file: IO[bytes]) -> Iterator[bytes]:
        """Yield the rows from the file's position on, but not one that was half written."""
        return (line for line in file if line.endswith(b"\n"))

    def read(self, row: bytes) -> Record:
        """Return at least a row's `input` and `error`."""
        raise NotImplementedError


class Table(Format):
    header = HEADER

    def row(self, record: Record) -> str:
        return table_row(record)


class JsonLines(Format):
    def row(self, record: Record) -> str:
        return to_json(record) + "\n"

    def continues(self, start: bytes) -> bool:
        return b'{"input": '.startswith(start[:10])

    def read(self, row: bytes) -> Record:
        return dict(json.loads(row))


def flat(record: Record) -> dict[str, Any]:
    """A record with one value a column."""
    sides = {f"{side}_{name}": record[side][name] for side in _SIDES for name in _FIELDS}
    lists = {name: to_json(record[name]) for name in ("candidates", "modified_candidates") if name in record}
    return {**record, **record["row"], **sides, **lists}


def _first_columns(job: Job) -> list[str]:
    """All the columns of release 0.1. Users' files hold these, so a new one goes at the end."""
    sides = (f"{side}_{name}" for side in _SIDES for name in _FIELDS)
    asked = ["candidates", "modified_candidates"] * job.explain + ["text"] * job.text
    return ["input", "url", *sides, "error", "cache", *asked]


def columns(job: Job) -> list[str]:
    # The row has a modified_source and a modified_confidence too. Those columns keep their first meaning.
    added = [*DateExtractionResult().as_row(), "previous_date", *["summary"] * job.explain, *TEXT_KEYS * job.text]
    return list(dict.fromkeys([*_first_columns(job), *added]))


class Csv(Format):
    separator = ","

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self._use(columns(job))

    def _line(self, cells: Iterable[Any]) -> str:
        csv.writer(line := io.StringIO(), delimiter=self.separator).writerow(map(csv_cell, cells))
        return line.getvalue()

    def _use(self, names: list[str]) -> None:
        self._columns, self.header = names, self._line(names)

    def row(self, record: Record) -> str:
        return self._line(map(flat(record).__getitem__, self._columns))

    def continues(self, start: bytes) -> bool:
        csv.field_size_limit(2**31 - 1)
        if start.startswith(self._line(_first_columns(self.job)).encode()):
            self._use(_first_columns(self.job))
        return self.header.encode().startswith(start[: len(self.header)])

    def whole_rows(self, file: IO[bytes]) -> Iterator[bytes]:
        """A row goes on past line ends while a quotation mark is open."""
        lines, quotes = [], 0
        for line in file:
            lines.append(line)
            quotes += line.count(b'"')
            if line.endswith(b"\n") and not quotes % 2:
                yield b"".join(lines)
                lines.clear()

    def read(self, row: bytes) -> Record:
        try:
            return dict(zip(self._columns, next(csv.reader([row.decode()], delimiter=self.separator)), strict=True))
        except csv.Error as error:
            raise ValueError(error) from None


class Tsv(Csv):
    separator = "\t"


class FlatLines(JsonLines):
    """The rows of a table that is written only when the run is over."""

    def __init__(self, job: Job, names: Iterable[str]) -> None:
        super().__init__(job)
        self._names = ["input", *names]

    def row(self, record: Record) -> str:
        return super().row(flat_row(record, self._names))

    def read(self, row: bytes) -> Record:
        record = super().read(row)
        return record | {"candidates": []} if "summary" in record else record  # the sign of --explain


FORMATS: dict[str, type[Format]] = {"table": Table, "jsonl": JsonLines, "csv": Csv, "tsv": Tsv}
