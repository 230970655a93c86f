"""Bytes to text, within the size limit."""

from __future__ import annotations

import re
import sys
import zlib
from typing import NamedTuple

from w3lib.encoding import html_to_unicode

from .kinds import SNIFFED, container_of

MAX_BYTES = 20_000_000
MAX_DOCUMENT_BYTES = 200_000_000  # of a PDF, office file or saved page, of which little is read

_GZIP = b"\x1f\x8b\x08"
# The WHATWG MIME Sniffing Standard's binary data bytes, but for NUL, which pads many real pages.
_BINARY = re.compile("[\x01-\x08\x0b\x0e-\x1a\x1c-\x1f]")
_SNIFFED, _MOST_BINARY = 1024, 8
_STEP = 4096  # compressed bytes; deflate makes at most some 4 MB of them


class UnreadableError(ValueError):
    """The bytes are no document that we can read. The message names the cause."""


class TooLargeError(ValueError):
    pass


class Unpacked(NamedTuple):
    data: bytes
    truncated: bool = False


def too_large(limit: int = MAX_BYTES) -> TooLargeError:
    return TooLargeError(f"the document is over the limit of {limit // 1_000_000} MB")


def limit_for(start: bytes | bytearray) -> int:
    """The most bytes that a file may have that starts so."""
    return MAX_DOCUMENT_BYTES if container_of(bytes(start[:SNIFFED])) else MAX_BYTES


def check_length(data: bytes | bytearray) -> None:
    if len(data) > MAX_BYTES and len(data) > (limit := limit_for(data)):
        raise too_large(limit)


def check_size(text: str) -> None:
    """Refuse a text that is over the limit in UTF-8, where a character takes up to four bytes."""
    if len(text) > MAX_BYTES or (4 * len(text) > MAX_BYTES and len(text.encode("utf-8", "replace")) > MAX_BYTES):
        raise too_large()


def check_text(text: str) -> str:
    """Refuse what was never text, since any bytes decode to something and may hold what looks like a date."""
    start = text[:_SNIFFED]
    is_markup = start.lstrip("\0 \t\r\n").startswith("<") or "<html" in start.lower()
    if not is_markup and len(_BINARY.findall(start)) > (0 if "\0" in start else _MOST_BINARY):
        raise UnreadableError("it is binary data, such as an image, and no page or document")
    return text


def unpack(data: bytes) -> Unpacked:
    """Undo gzip, if there is any. Unlike the gzip module, this keeps what came before a cut or damage."""
    if not data.startswith(_GZIP):
        check_length(data)
        return Unpacked(data)
    if len(data) > MAX_DOCUMENT_BYTES:
        raise too_large(MAX_DOCUMENT_BYTES)
    output, stream = bytearray(), zlib.decompressobj(wbits=31)
    try:
        for start in range(0, len(data), _STEP):
            chunk = data[start : start + _STEP]
            while chunk:
                if stream.eof:
                    if not _GZIP.startswith(chunk[:3]):
                        return Unpacked(bytes(output))  # padding after the last member
                    stream = zlib.decompressobj(wbits=31)
                output += stream.decompress(chunk)
                check_length(output)
                chunk = stream.unused_data
    except zlib.error:
        return Unpacked(bytes(output), truncated=True)
    return Unpacked(bytes(output), truncated=not stream.eof)


def decode(data: bytes, content_type: str | None = None, url: str | None = None) -> tuple[str, str]:
    """Return the encoding and the text, as a browser finds them."""
    if sys.version_info >= (3, 11):
        return html_to_unicode(content_type, data, url=url)
    # w3lib 2.6 needs Python 3.11. An older one is handed the detector that 2.6 has built in.
    from frostwork.encoding import autodetect_encoding

    def detect(body: bytes) -> str:
        return str(autodetect_encoding(body, url=url)).replace("windows-", "cp")

    try:
        return html_to_unicode(content_type, data, auto_detect_fun=detect)
    except LookupError:  # it believes a page that names a codec such as rot13
        return detect(data), data.decode(detect(data), "replace")


def to_text(data: bytes, content_type: str | None = None, url: str | None = None) -> str:
    return decode(data, content_type, url)[1]
