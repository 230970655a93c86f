"""What we date, and up to what size. Fetching, archives and folders all ask here."""

from __future__ import annotations

import re

from ..net.protocol import content_type_of
from ..reading.decoding import MAX_BYTES, MAX_DOCUMENT_BYTES, to_text
from ..reading.kinds import SNIFFED, container_of, kind_of_text

_PAGE_TYPES = ("text/html", "application/xhtml+xml", "text/plain", "text/markdown", "text/x-markdown")
_DOCUMENT_TYPE = re.compile(
    r"pdf|wordprocessingml|presentationml|opendocument\.(?:text|presentation)|epub|webarchive|mimearchive"
    r"|^multipart/related|^message/rfc822"
)
# Servers that know no better send anything as these.
_VAGUE_TYPE = re.compile(r"^$|octet-?stream|download$|/binary$|/msword$")
_LIST_TYPE = re.compile(r"[/+]xml$|/(?:feed\+)?json$")  # a page or a feed, if anything
_PAGE_START = re.compile(rb"<(?:!doctype html|html|head|body)[\s>]", re.IGNORECASE)
_OFFICE_START = re.compile(rb"mimetypeapplication/|\[Content_Types\]\.xml|_rels/\.rels|docProps/|word/|ppt/")
_DATED_SUFFIXES = (
    ".html .htm .xhtml .xhtm .shtml .shtm .pdf .docx .pptx .odt .odp .epub .mht .mhtml .webarchive .txt .md .markdown"
).split()
# These may quote markup near their start.
_OTHER_SUFFIXES = (".css", ".js", ".json", ".jsonl", ".svg", ".xml", ".csv", ".py")


def size_limit(content_type: str) -> int:
    """The most bytes that something of this type may have, or 0 if the type is never dated."""
    media_type = content_type_of(content_type).media_type
    if _DOCUMENT_TYPE.search(media_type) or _VAGUE_TYPE.search(media_type):
        return MAX_DOCUMENT_BYTES
    return MAX_BYTES if media_type in _PAGE_TYPES or _LIST_TYPE.search(media_type) else 0


def is_web_page(start: bytes) -> bool:
    return bool(_PAGE_START.search(start, 0, 1024))


def is_feed(content: bytes) -> bool:
    """Whether it is a feed or a sitemap."""
    return not is_web_page(content[:200]) and kind_of_text(to_text(content[:SNIFFED])) in ("feed", "sitemap")


def _is_document(content: bytes) -> bool:
    container = container_of(content)
    return bool(_OFFICE_START.search(content, 0, SNIFFED)) if container == "office" else bool(container)


def is_dated(content_type: str, content: bytes) -> bool:
    """Judge an HTTP response."""
    media_type = content_type_of(content_type).media_type
    if media_type in _PAGE_TYPES or _DOCUMENT_TYPE.search(media_type):
        return True
    return (
        bool(size_limit(content_type)) and "json" not in media_type and (is_web_page(content) or _is_document(content))
    )


def is_dated_file(suffix: str, start: bytes) -> bool:
    """Judge a file in a folder or archive. Crawlers also save pages as "index.php", or with no suffix."""
    return suffix in _DATED_SUFFIXES or _is_document(start) or (suffix not in _OTHER_SUFFIXES and is_web_page(start))
