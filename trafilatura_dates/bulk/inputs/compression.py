"""Compressed files, as streams. Unlike the libraries' file classes, these tell where each member starts."""

from __future__ import annotations

import re
import zlib
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple

from ...net.codings import decode, zstd_decompressor
from .windows import BLOCK, Window

_STEP = 1 << 14  # compressed bytes
_OVERRUN = 1 << 20  # how far a cut member may be read into the next ones before it fails
_MOST_MEMBERS_AHEAD = 100_000
_NOT_PADDING = re.compile(rb"[^\0\s]")
_DICTIONARY_FRAME = b"\x5d\x2a\x4d\x18"  # the skippable frame that opens a .warc.zst
_LARGEST_DICTIONARY = 1 << 24


class _Gzip:
    """zlib with the interface of the other decompressors. It also gives all that came before any damage."""

    def __init__(self) -> None:
        self._stream = zlib.decompressobj(31)
        self._error: zlib.error | None = None
        self.eof, self.needs_input, self.unused_data = False, True, b""

    def decompress(self, data: bytes, most: int) -> bytes:
        if self._error:
            raise self._error
        data, before = self._stream.unconsumed_tail + data, self._stream.copy()
        try:
            output = self._stream.decompress(data, most)
        except zlib.error as error:
            self._error, self.needs_input, parts = error, False, []
            with suppress(zlib.error):
                for index in range(len(data)):
                    parts.append(before.decompress(data[index : index + 1]))
            return b"".join(parts)
        self.eof, self.needs_input, self.unused_data = self._stream.eof, len(output) < most, self._stream.unused_data
        return output


class Codec(NamedTuple):
    name: str
    magic: re.Pattern[bytes]
    decompressor: Callable[..., Any]
    probe: int = 4096  # compressed bytes that are enough for the first output


_CODECS = (
    Codec("gzip", re.compile(b"\x1f\x8b\x08"), _Gzip),
    Codec("zstd", re.compile(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18"), zstd_decompressor, 1 << 18),
    # Python can be built without these two.
    Codec("xz", re.compile(b"\xfd7zXZ\0"), lambda: import_module("lzma").LZMADecompressor()),
    Codec(
        "bzip2", re.compile(rb"BZh[1-9](?:1AY&SY|\x17rE8P)"), lambda: import_module("bz2").BZ2Decompressor(), 1 << 20
    ),
)


def codec_of(packed: Window) -> Codec | None:
    start = packed.at(0, 16)
    return next((codec for codec in _CODECS if codec.magic.match(start)), None)


def codec_named(name: str) -> Codec:
    return next(codec for codec in _CODECS if codec.name == name)


class Unpacked(Window):
    """The content of the members from one position on, up to the end or the first damage."""

    def __init__(self, packed: Window, codec: Codec, position: int = 0) -> None:
        self._source = _Members(packed, codec, position)
        self.members = self._source.starts
        super().__init__(self._source.chunks())

    def after_damage(self, opening: re.Pattern[bytes]) -> Unpacked | None:
        """Go on at the next member whose content has this opening."""
        packed, codec = self._source.packed, self._source.codec
        position = self._source.search_from
        while (found := packed.find(codec.magic, position)) is not None:
            if opening.match(Unpacked(Window([packed.at(found, codec.probe)]), codec).at(0, 16)):
                return Unpacked(packed, codec, found)
            position = found + 1
        return None


class _Members:
    def __init__(self, packed: Window, codec: Codec, position: int) -> None:
        self.packed, self.codec, self._position = packed, codec, position
        self.search_from = position + 1  # for the member after a damaged one
        self.starts: OrderedDict[int, int] = OrderedDict()  # position in the content: position in the file

    def chunks(self) -> Iterator[bytes]:
        position: int | None = self._load_dictionary()
        size = 0
        while position is not None:
            self.starts[size] = self._position = position
            if len(self.starts) > _MOST_MEMBERS_AHEAD:
                self.starts.popitem(last=False)
            for chunk in self._member():
                size += len(chunk)
                yield chunk
            position = self.packed.find(_NOT_PADDING, self._position)
        if self.packed.damage:
            raise ValueError(self.packed.damage)

    def _load_dictionary(self) -> int:
        """Return where the content starts."""
        if self._position or (header := self.packed.at(0, 8))[:4] != _DICTIONARY_FRAME:
            return self._position
        size = min(int.from_bytes(header[4:], "little"), _LARGEST_DICTIONARY)
        dictionary = self.packed.at(8, size)
        if self.codec.magic.match(dictionary):
            dictionary = decode(dictionary, "zstd", _LARGEST_DICTIONARY).data
        self.codec = self.codec._replace(decompressor=partial(zstd_decompressor, dictionary))
        return 8 + size

    def _member(self) -> Iterator[bytes]:
        start, stream = self._position, self.codec.decompressor()
        while not stream.eof:
            self.search_from = max(start + 1, self._position - _OVERRUN)
            self.packed.forget(self.search_from - 1)
            block = self.packed.at(self._position, _STEP) if stream.needs_input else b""
            if stream.needs_input and not block:
                raise ValueError(self.packed.damage or f"the {self.codec.name} data is cut short")
            self._position += len(block)
            try:
                chunk = stream.decompress(block, BLOCK)
            except Exception as error:  # each library has a class of its own
                raise ValueError(f"the {self.codec.name} data is damaged ({error})") from None
            yield chunk
        self._position -= len(stream.unused_data)
