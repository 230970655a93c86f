"""What we date, and up to what size. Fetching, archives and folders all ask here."""

from __future__ import annotations

import re

from ..net.protocol import content_type_of
from ..reading.decoding import MAX_BYTES

LARGEST = MAX_BYTES  # of any kind
SNIFFED = 4096  # bytes that are enough to tell a kind

_HTML_TYPES = ("text/html", "application/xhtml+xml")
# Servers that know no better send pages as these.
_VAGUE_TYPES = ("", "text/plain", "application/octet-stream", "application/xml", "text/xml")
_PAGE_START = re.compile(rb"<(?:!doctype html|html|head|body)[\s>]", re.IGNORECASE)
_PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".xhtm", ".shtml", ".shtm")
# These may quote markup near their start.
_OTHER_SUFFIXES = (".css", ".js", ".json", ".jsonl", ".svg", ".xml", ".md", ".txt", ".csv", ".py")


def size_limit(content_type: str) -> int:
    """The most bytes that a page of this type may have, or 0 if the type is never one."""
    return MAX_BYTES if content_type_of(content_type).media_type in (*_HTML_TYPES, *_VAGUE_TYPES) else 0


def _starts_like_page(content: bytes) -> bool:
    return bool(_PAGE_START.search(content, 0, 1024))


def is_page(content_type: str, content: bytes) -> bool:
    """Judge an HTTP response."""
    if content_type_of(content_type).media_type in _HTML_TYPES:
        return not content.startswith(b"%PDF-")
    return bool(size_limit(content_type)) and _starts_like_page(content)


def is_page_file(suffix: str, start: bytes) -> bool:
    """Judge a file in a folder or archive. Crawlers also save pages as "index.php", or with no suffix."""
    return suffix in _PAGE_SUFFIXES or (suffix not in _OTHER_SUFFIXES and _starts_like_page(start))
