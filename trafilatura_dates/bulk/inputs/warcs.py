"""Find the records of a WARC file, and the next one after damage."""

from __future__ import annotations

import io
import re
from collections.abc import Generator, Iterator
from typing import Any

from ...reading.decoding import MAX_BYTES, MAX_DOCUMENT_BYTES
from ..records import Item, Skip
from .compression import Unpacked
from .warc_records import read_headers, read_record
from .windows import BLOCK, Window

_OPENING = re.compile(rb"\s*WARC/")
_RECORD = re.compile(rb"WARC/[01]\.\d+\r?\n[\w-]+:")
_BLANK_LINE = re.compile(rb"\n\r?\n")
_NOT_BLANK = re.compile(rb"[^\s\0]")
_HEADERS = 1 << 20  # bytes beside a page at the limit
_DOCUMENT = re.compile(rb"%PDF-|PK\x03\x04|bplist00|(?i:/pdf|multipart/related)")  # in a body's start or its headers
_FARTHEST_LOOK = 1 << 28  # a longer record's length is trusted, and not checked first


class _DamageError(Exception):
    """Its arguments are the cause and, if the header was sound, where to look for the next record."""


def _frame(window: Window, start: int) -> tuple[Any, bytes, int]:
    """Return the fields and block of the record at a position, and where it ends."""
    head = window.at(start, 2048)
    if not _RECORD.match(head):
        raise _DamageError("no WARC record starts here")
    if not (blank := _BLANK_LINE.search(head) or _BLANK_LINE.search(head := window.at(start, BLOCK))):
        raise _DamageError("its header has no end")
    fields = read_headers(io.BytesIO(head[: blank.end()]))
    length = fields.get_header("Content-Length") or ""
    if _RECORD.search(head, 1, blank.end()) or not re.fullmatch("[0-9]{1,18}", length):
        raise _DamageError("its header is cut short, or has no Content-Length")
    position, end = start + blank.end(), start + blank.end() + int(length)
    # Videos are as large as documents may be, and need not be held in memory.
    may_be_large = int(length) > MAX_BYTES and _DOCUMENT.search(window.at(position, BLOCK))
    kept = min(int(length), _HEADERS + (MAX_DOCUMENT_BYTES if may_be_large else MAX_BYTES))
    # Otherwise the block is read last, so that many wrong lengths do not each cost a large read.
    block = window.at(position, kept) if end - position > _FARTHEST_LOOK else None
    while end - position > _FARTHEST_LOOK and window.at(position + _FARTHEST_LOOK, 1):
        window.forget(position := position + _FARTHEST_LOOK)
    after = window.at(end - 1, 100)[1:]
    if not (after or window.at(end - 1, 1)):
        raise _DamageError(window.damage or "the record is cut short", position)
    if after.strip() and not _RECORD.match(after.lstrip()):
        # Either junk follows a sound record, or this one is cut and has swallowed the start of the next.
        if not after.startswith((b"\r\n\r\n", b"\n\n")) or _holds_record(window, position, end):
            raise _DamageError("its Content-Length is wrong", position)
    elif not after.strip() and len(after) < 99 and _ends_in_damage(window, end):
        raise _DamageError(window.damage, position)
    return fields, window.at(position, kept) if block is None else block, end


def _holds_record(window: Window, start: int, end: int) -> bool:
    return any(_RECORD.search(window.at(at, min(4200, end - at))) for at in range(start, end, 4096))


def _ends_in_damage(window: Window, end: int) -> bool:
    """Whether the last record lies in the member that failed, whose checksum was its only proof."""
    return bool(window.damage) and not (isinstance(window, Unpacked) and next(reversed(window.members), 0) >= end)


def _offset(window: Window, position: int, base: int) -> int:
    """A record that opens a member goes by its place in the file, as in a CDX index; others by that in the content."""
    if not isinstance(window, Unpacked):
        return position
    while window.members and next(iter(window.members)) < position:
        window.members.popitem(last=False)
    return window.members.get(position, base + position)


def _damaged(name: str, offset: int, cause: object) -> Item:
    return Item(f"{name}#{offset}", error=f"damaged WARC record at byte {offset}: {str(cause)[:200]}")


def _stretch(window: Window, name: str, base: int) -> Generator[Item | Skip, None, int]:
    """Read up to the end, or to damage in the compression. Return how far that was."""
    end = 0
    start = window.find(_NOT_BLANK, 0)
    while start is not None:
        offset = _offset(window, start, base)
        try:
            fields, block, end = _frame(window, start)
        except _DamageError as error:
            yield _damaged(name, offset, error.args[0])
            end, start = start, window.find(_RECORD, error.args[1] if error.args[1:] else start + 1)
            if start is None:
                return end + 1  # that row stands for all the rest
        else:
            yield read_record(fields, block, f"{name}#{offset}")
            start = window.find(_NOT_BLANK, end)
    if window.damage:
        last = next(reversed(window.members), 0) if isinstance(window, Unpacked) else 0
        yield _damaged(name, _offset(window, max(end, last), base), window.damage)
    return end + 1


def read_warc(window: Window, name: str) -> Iterator[Item | Skip]:
    """Yield a page, error or skip for each record, and an error for each damaged stretch. Rows are `file#offset`."""
    base = yield from _stretch(window, name, 0)
    while window.damage and isinstance(window, Unpacked) and (rest := window.after_damage(_OPENING)):
        window = rest
        base += yield from _stretch(window, name, base)
