"""Tell pages from other things that a server or an archive holds."""

from __future__ import annotations

import re

_HTML_TYPES = ("text/html", "application/xhtml+xml")
# Servers that know no better send pages as these.
_VAGUE_TYPES = ("", "text/plain", "application/octet-stream", "application/xml", "text/xml")
_PAGE_START = re.compile(rb"<(?:!doctype html|html|head|body)[\s>]", re.IGNORECASE)


def media_type(content_type: str) -> str:
    return re.split("[;,]", content_type)[0].strip().lower()[:80]


def may_be_page(content_type: str) -> bool:
    return media_type(content_type) in (*_HTML_TYPES, *_VAGUE_TYPES)


def starts_like_page(content: bytes) -> bool:
    return bool(_PAGE_START.search(content, 0, 1024))


def is_page(content_type: str, content: bytes) -> bool:
    if media_type(content_type) in _HTML_TYPES:
        return not content.startswith(b"%PDF-")
    return may_be_page(content_type) and starts_like_page(content)
