"""The pages in a WARC file. warcio reads each record; finding the next one after damage is done here."""

from __future__ import annotations

import gzip
import io
import re
import zlib
from collections.abc import Generator, Iterator
from contextlib import suppress
from http.client import responses
from typing import IO, Any, cast

from warcio.archiveiterator import WARCIterator

from ..download import charset_of
from ..options import read_moment
from ..page.decoding import MAX_BYTES
from .media import is_page, may_be_page
from .records import Item

_GZIP = re.compile(b"\x1f\x8b\x08")
_RECORD = re.compile(rb"WARC/[01]\.\d+\r?\nWARC-|WARC/[01]\.\d+\r?\nContent-", re.IGNORECASE)
_BLOCK = 1 << 16
_LARGEST_KEPT = MAX_BYTES + (1 << 20)  # a page at the limit, with its headers


class _DamageError(Exception):
    pass


def _page(record: Any, name: str) -> Item | None:
    """Return a record's page or its HTTP error. Requests, redirects, images and the like give None."""
    headers = record.http_headers
    if record.rec_type not in ("response", "resource"):
        return None
    url = record.rec_headers.get_header("WARC-Target-URI")
    content_type = (headers.get_header("Content-Type") if headers else record.content_type) or ""
    status = headers.get_statuscode() if headers else "200"
    if not may_be_page(content_type) or status.startswith("3"):
        return None
    if not status.startswith("2"):
        return Item(
            name,
            url,
            error=f"HTTP {status[:3]} {responses.get(int(status[:3]), '') if status.isdecimal() else ''}".strip(),
        )
    content = record.content_stream().read(MAX_BYTES + 1)
    fetched_at = None
    with suppress(ValueError):
        fetched_at = read_moment("WARC-Date", record.rec_headers.get_header("WARC-Date"))
    return Item(name, url, content, charset_of(content_type), fetched_at) if is_page(content_type, content) else None


def _read_record(stream: IO[bytes], name: str) -> tuple[Item | None, int]:
    """Read the record at the stream's position. Return its page, and where the record ends."""
    start = stream.tell()
    if not _RECORD.match(stream.read(40)):
        raise _DamageError("no WARC record starts here")
    stream.seek(start)
    records = WARCIterator(stream)
    record = next(records)
    item = _page(record, name)
    while record.raw_stream.read(_BLOCK):
        pass
    if getattr(record.raw_stream, "limit", 1):
        raise _DamageError("the record is cut short, or has no length")
    return item, stream.tell() - records.reader.rem_length()


def _find(stream: IO[bytes], pattern: re.Pattern[bytes], position: int) -> int | None:
    stream.seek(position)
    tail = b""
    while block := stream.read(_BLOCK):
        if match := pattern.search(tail + block):
            return position - len(tail) + match.start()
        tail, position = block[-40:], position + len(block)
    return None


def _damaged(name: str, position: int, error: Exception) -> Item:
    return Item(
        f"{name}#{position}",
        error=f"damaged WARC record at byte {position}: {str(error)[:200] or type(error).__name__}",
    )


def _plain(stream: IO[bytes], name: str, start: int) -> Iterator[Item]:
    position: int | None = start
    while position is not None:
        try:
            stream.seek(position)
            if not (gap := stream.read(64)).strip():
                return
            position += len(gap) - len(gap.lstrip())
            stream.seek(position)
            item, end = _read_record(stream, f"{name}#{position}")
            stream.seek(end)
            if stream.read(2) not in (b"\r\n", b"\n\n", b""):
                raise _DamageError("its Content-Length is wrong")
        except Exception as error:  # warcio has no common class for its errors
            yield _damaged(name, position, error)
            try:
                position = _find(stream, _RECORD, position + 1)
            except (OSError, EOFError, zlib.error):
                return  # one gzip stream cannot be read past its damage
        else:
            position = end
            yield from filter(None, [item])


def _inflate(file: IO[bytes], position: int) -> tuple[bytes, int, int]:
    """Return the start of the gzip member at a position, its whole size, and where it ends."""
    file.seek(position)
    stream, kept, size = zlib.decompressobj(wbits=31), bytearray(), 0
    while not stream.eof:
        block = stream.unconsumed_tail or file.read(_BLOCK)
        data = stream.decompress(block, 1 << 20)
        if not (block or data):
            raise _DamageError("the record is cut short")
        size += len(data)
        kept += data[: _LARGEST_KEPT - len(kept)]
    return bytes(kept), size, file.tell() - len(stream.unused_data)


def _next_member(file: IO[bytes], position: int) -> int | None:
    while (found := _find(file, _GZIP, position + 1)) is not None:
        file.seek(position := found)
        with suppress(zlib.error):
            if _RECORD.match(zlib.decompressobj(wbits=31).decompress(file.read(4096), 40)):
                break
    return found


def _holds_several(start: bytes) -> bool:
    length = re.search(rb"(?im)^Content-Length: *(\d{1,15})", start[:_BLOCK])
    end = start.find(b"\r\n\r\n") + 4 + int(length[1]) if length else len(start)
    return bool(_RECORD.match(start[end : end + 80].lstrip()))


def _members(file: IO[bytes], name: str) -> Generator[Item, None, int | None]:
    """Read one record from each gzip member. At a member with more, return its uncompressed position."""
    size, inflated = file.seek(0, io.SEEK_END), 0
    position: int | None = 0
    while position is not None and position < size:
        try:
            data, length, end = _inflate(file, position)
            if _holds_several(data):
                return inflated
            inflated += length
            if length > len(data):
                item = _page(next(WARCIterator(io.BytesIO(data))), f"{name}#{position}")
            else:
                item = _read_record(io.BytesIO(data), f"{name}#{position}")[0] if data else None
        except Exception as error:
            yield _damaged(name, position, error)
            position = _next_member(file, position)
        else:
            position = end
            yield from filter(None, [item])
    return None


def _is_one_stream(file: IO[bytes]) -> bool:
    """Whether the file was compressed as a whole, so that even a cut one can be read up to the cut."""
    file.seek(0)
    with suppress(zlib.error):
        return _holds_several(zlib.decompressobj(wbits=31).decompress(file.read(_BLOCK), 1 << 20))
    return False


def read_warc(file: IO[bytes], name: str) -> Iterator[Item]:
    """Yield the pages, and an error for each damaged stretch. Each is named `file#position`."""
    file.seek(0)
    if not _GZIP.match(file.read(3)) and not name.lower().endswith(".gz"):
        yield from _plain(file, name, 0)
        return
    rest = 0 if _is_one_stream(file) else (yield from _members(file, name))
    if rest is not None:
        file.seek(0)
        yield from _plain(cast(IO[bytes], _Rewindable(gzip.GzipFile(fileobj=file))), name, rest)


class _Rewindable:
    """Keeps the last bytes read, since seeking back in a gzip stream would start it over."""

    def __init__(self, stream: gzip.GzipFile) -> None:
        self._stream, self._recent, self._position = stream, b"", 0

    def tell(self) -> int:
        return self._position

    def seek(self, position: int) -> None:
        if not 0 <= self._stream.tell() - position <= len(self._recent):
            self._stream.seek(position)
            self._recent = b""
        self._position = position

    def read(self, size: int) -> bytes:
        behind = self._stream.tell() - self._position
        if behind < size:
            fresh = b""
            try:
                while len(fresh) < size - behind and (more := self._stream.read1(size - behind - len(fresh))):
                    fresh += more
            except EOFError:
                if not (fresh or behind):  # first hand over what came before the cut
                    raise
            self._recent, behind = self._recent[-_BLOCK:] + fresh, behind + len(fresh)
        data = self._recent[len(self._recent) - behind :][:size]
        self._position += len(data)
        return data
