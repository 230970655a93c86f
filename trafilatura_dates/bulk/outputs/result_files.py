"""Write rows so that a run can be killed at any moment and resumed."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import IO, Any

from ..records import Item, Record
from ..tally import Tally
from .formats import Format
from .ledger import Ledger, Span
from .run_notes import RunNote, read_note, write_note

_LONGEST_HEADER = 4096
_FLAG_KEYS = {"--explain": "candidates", "--text": "text"}


class Output:
    """Rows that go straight to a stream."""

    run = ""  # a name that stays the same when the run is resumed

    def __init__(self, file: IO[bytes], layout: Format) -> None:
        self.file, self._layout = file, layout

    def remaining(self, items: Iterable[Item]) -> Iterable[Item]:
        """Leave out the items that have a row."""
        return items

    def begin(self) -> None:
        self._put(self._layout.header)

    def write(self, record: Record) -> None:
        self._put(self._layout.row(record))

    def finish(self, arguments: Sequence[str]) -> None:
        """Every item of these arguments has been written."""

    def _put(self, text: str) -> None:
        self.file.write(text.encode("utf-8", "replace"))
        self.file.flush()


def _open_locked(path: str | Path, mode: str) -> IO[bytes]:
    """Open a file for this run alone."""
    try:
        file = open(path, mode)  # noqa: SIM115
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
    return file


def _retry_path(path: Path) -> Path:
    return path.with_name(f"{path.name}.retry")


def new_file(stack: ExitStack, name: str, layout: Format, flags: dict[str, Any], overwrite: bool) -> Output:
    output = Output(stack.enter_context(_open_locked(name, "ab" if overwrite else "xb")), layout)
    if (path := Path(name).resolve()).is_file():  # and no device
        _retry_path(path).unlink(missing_ok=True)
        output.file.truncate(0)
        write_note(path, note := RunNote.new(flags))
        output.run = note.run
    return output


class ResumedFile(Output):
    """New rows are appended. When errors are retried they go to a second file, and the two are merged at the end.

    The result file is replaced in one step, and a later run takes up the second file, so a kill loses no row.
    """

    def __init__(
        self, stack: ExitStack, name: str, layout: Format, flags: dict[str, Any], retry: bool, tally: Tally
    ) -> None:
        super().__init__(stack.enter_context(_open_locked(name, "a+b")), layout)
        self._name, self._path, self._flags = name, Path(name).resolve(), flags
        self._main, self._retry, self._tally = self.file, retry, tally
        self._main.seek(0)
        start = self._main.read(_LONGEST_HEADER)
        known = read_note(self._path) if start else None
        note = known or RunNote.new(flags)
        note.check(flags, name)
        if not layout.continues(start):
            raise ValueError(
                f"cannot resume {name}: it is not {flags['--format']} from this command,"
                " with the same --explain and --text"
            )
        self.run, self._ledger = note.run, stack.enter_context(closing(Ledger(note.folder)))
        header = len(layout.header.encode())
        has_errors = self._enter_rows(self._main, header if len(start) >= header else 0)
        if not known:
            write_note(self._path, note)
        if not start:
            _retry_path(self._path).unlink(missing_ok=True)  # of a result file that is gone
        if (retry and has_errors) or _retry_path(self._path).exists():
            self.file = stack.enter_context(open(_retry_path(self._path), "a+b"))  # noqa: SIM115
            self._enter_rows(self.file, 0)

    def _enter_rows(self, file: IO[bytes], position: int) -> bool:
        """Enter a file's rows, cut off one that was half written, and return whether any is an error."""
        file.seek(position)
        has_errors = False
        for number, row in enumerate(self._layout.whole_rows(file), 1):
            try:
                record = self._layout.read(row)
                failed = bool(record["error"])
                self._ledger.add(record["input"], failed, Span(file is not self._main, position, len(row)))
            except (ValueError, KeyError, TypeError, AttributeError):
                raise ValueError(f"cannot resume {file.name}: row {number} is damaged") from None
            if number == 1:  # a file with no note still shows these
                shown = {flag: key in record for flag, key in _FLAG_KEYS.items()}
                RunNote(shown, "", "").check(self._flags, self._name)
            position, has_errors = position + len(row), has_errors or failed
        file.truncate(position)
        file.seek(position)
        return has_errors

    def remaining(self, items: Iterable[Item]) -> Iterator[Item]:
        for item in items:
            if (failed := self._ledger.claim(item.input, self._retry)) is None:
                yield item
            else:
                self._tally.earlier += 1
                self._tally.failed_earlier += failed

    def begin(self) -> None:
        if self.file is self._main and not self.file.tell():
            super().begin()

    def write(self, record: Record) -> None:
        start = self.file.tell()
        super().write(record)
        self._ledger.arrived(bool(record["error"]), Span(self.file is not self._main, start, self.file.tell() - start))

    def finish(self, arguments: Sequence[str]) -> None:
        if self.file is not self._main:
            self._ledger.drop_outdated(arguments)
            self._merge()
        others, failed = self._ledger.unclaimed()
        self._tally.earlier += others
        self._tally.failed_earlier += failed

    def _merge(self) -> None:
        draft = self._path.with_name(f".{self._path.name}.new")
        with open(draft, "wb") as merged:
            shutil.copymode(self._path, draft)
            merged.write(self._layout.header.encode())
            for span in self._ledger.in_order():
                file = self.file if span.retried else self._main
                file.seek(span.start)
                merged.write(file.read(span.size))
            merged.flush()
            os.fsync(merged.fileno())
        self.file.close()
        if sys.platform == "win32":  # it cannot replace an open file
            self._main.close()
        draft.replace(self._path)
        _retry_path(self._path).unlink()
