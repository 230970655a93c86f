"""Write rows to a file so that a run can be killed at any moment and resumed."""

from __future__ import annotations

import csv
import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import IO

from .records import Item, Job
from .writers import FORMATS, csv_cell

_JSONL_START = b'{"input": '


def open_output(path: str, resume: bool, overwrite: bool) -> IO[bytes]:
    """Open a file for this run alone, at its start."""
    try:
        file = open(path, "a+b" if resume or overwrite else "x+b")  # noqa: SIM115
    except FileExistsError:
        raise ValueError(f"{path} exists: add --resume to continue it or --overwrite to replace it") from None
    if sys.platform != "win32":
        import fcntl

        with suppress(OSError):  # not every file system has locks
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                file.close()
                raise ValueError(f"another run is writing to {path}") from None
    if overwrite:
        file.truncate(0)
    file.seek(0)
    return file


def _whole_rows(file: IO[bytes], is_csv: bool) -> Iterator[bytes]:
    """A CSV row goes on past line ends while a quotation mark is open."""
    row, quotes = b"", 0
    for line in file:
        row, quotes = row + line, quotes + line.count(b'"')
        if line.endswith(b"\n") and not (is_csv and quotes % 2):
            yield row
            row, quotes = b"", 0


class EarlierRun:
    """The rows that a result file holds already."""

    def __init__(self, file: IO[bytes], path: str, format_name: str, job: Job) -> None:
        """Check that the file is such a run's, then cut off a row that was half written."""
        self._path, self._is_csv = path, format_name == "csv"
        self._header = FORMATS[format_name].header(job).encode()
        start = self._header or _JSONL_START
        if not start.startswith(file.read(len(start))):
            raise ValueError(f"cannot resume {path}: it is not {format_name} from this command with these flags")
        csv.field_size_limit(2**31 - 1)
        self.rows = self.errors = self._end = 0
        file.seek(0)
        for row in _whole_rows(file, self._is_csv):
            if self._end or not self._is_csv:
                self.rows += 1
                self.errors += self._read(row)[1]
            self._end += len(row)
        file.truncate(self._end)
        file.seek(self._end)

    def _read(self, row: bytes) -> tuple[str, bool]:
        """Return a row's input, and whether it is an error."""
        try:
            if self._is_csv:
                names, cells = csv.reader((self._header.decode(), row.decode()))
                record = dict(zip(names, cells, strict=True))
            else:
                record = json.loads(row)
            return record["input"], bool(record["error"])
        except (ValueError, KeyError, TypeError, csv.Error):
            raise ValueError(f"cannot resume {self._path}: row {self.rows} is damaged") from None

    def _inputs(self) -> Iterator[str]:
        with open(self._path, "rb") as file:
            file.seek(len(self._header))
            for _, row in zip(range(self.rows), _whole_rows(file, self._is_csv), strict=False):
                yield self._read(row)[0]

    def remaining(self, items: Iterable[Item]) -> Iterator[Item]:
        """Leave out the items that have a row. This takes no memory unless the inputs have changed."""
        done = self._inputs()
        out_of_step: Counter[str] | None = None
        for item in items:
            name = csv_cell(item.input) if self._is_csv else item.input
            if out_of_step is None:
                if (expected := next(done, None)) == name:
                    continue
                out_of_step = Counter(done) + Counter([] if expected is None else [expected])
            if out_of_step[name] > 0:
                out_of_step[name] -= 1
            else:
                yield item
