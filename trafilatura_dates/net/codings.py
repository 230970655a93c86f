"""Undo a body's Content-Encoding, within a size limit."""

from __future__ import annotations

import sys
import zlib
from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple

from ..extras import require

_NO_CODING = ("", "identity", "none", "utf-8", "utf8")  # servers send them all


class Body(NamedTuple):
    data: bytes
    whole: bool = True  # false if it was cut short, or stopped at the limit


def zstd_decompressor(dictionary: bytes = b"") -> Any:
    require("bulk", "Reading zstd")
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    return zstd.ZstdDecompressor(zstd.ZstdDict(dictionary) if dictionary else None)


def _members(new: Callable[[], Any], data: bytes, most: int, magic: bytes) -> Body:
    """gzip and zstd may come as several members, and with padding after the last."""
    output, position = bytearray(), 0
    while True:
        stream = new()
        while not stream.eof:
            if not (block := data[position : position + 16384]) or len(output) >= most:
                return Body(bytes(output), whole=False)
            output += stream.decompress(block, most - len(output))
            position += len(block) - len(stream.unused_data)
        if not data.startswith(magic, position):
            return Body(bytes(output))


def _gzip(data: bytes, most: int) -> Body:
    return _members(lambda: zlib.decompressobj(31), data, most, b"\x1f\x8b")


def _zstd(data: bytes, most: int) -> Body:
    return _members(zstd_decompressor, data, most, b"\x28\xb5\x2f\xfd")


def _deflate(data: bytes, most: int) -> Body:
    # RFC 9110, 8.4.1.2: some servers leave out the zlib wrapper.
    wrapped = data[0] & 0x0F == 8 and int.from_bytes(data[:2], "big") % 31 == 0
    stream = zlib.decompressobj(15 if wrapped else -15)
    return Body(stream.decompress(data, most), stream.eof)


def _brotli(data: bytes, most: int) -> Body:
    require("bulk", "Reading Brotli")
    stream = import_module("brotli").Decompressor()
    output = stream.process(data, output_buffer_limit=most)
    while len(output) < most and not stream.is_finished() and (more := stream.process(b"", output_buffer_limit=most)):
        output += more
    return Body(output[:most], stream.is_finished())


_DECODERS = {"gzip": _gzip, "x-gzip": _gzip, "deflate": _deflate, "br": _brotli, "zstd": _zstd}


def decode(data: bytes, header: str, most: int) -> Body:
    """Return up to `most` bytes. An unknown coding or damaged data is a ValueError that says so."""
    whole = True
    for coding in reversed([coding.strip().lower() for coding in header.split(",")]):
        if coding in _NO_CODING or not data:
            continue
        if coding not in _DECODERS:
            raise ValueError(f"unknown content encoding: {coding[:40]}")
        if data[:100].removeprefix(b"\xef\xbb\xbf").lstrip()[:2].lower() in (b"<!", b"<h", b"<?"):
            continue  # some crawlers store the decoded page under its first headers
        try:
            data, ended = _DECODERS[coding](data, most)
        except ImportError:
            raise
        except Exception as error:  # each library has a class of its own
            raise ValueError(f"damaged {coding} data: {error}") from None
        whole = whole and ended
    return Body(data[:most], whole)
