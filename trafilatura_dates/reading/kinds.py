"""What kind of document some content is. Names and media types are too often wrong to be asked."""

from __future__ import annotations

import re
from typing import Literal

SNIFFED = 4096  # bytes that are enough to tell a kind

Container = Literal["", "pdf", "office", "mhtml", "webarchive"]
TextKind = Literal["html", "text", "feed", "sitemap"]

_PDF = re.compile(
    rb"[^<]{0,1019}?(?<![^\s\0\xbf])%PDF-[12]\.\d ?[\r\n%]|%PDF-"
)  # readers allow junk before the mark, within the first kilobyte
_MAIL_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s{0,9}[\w-]+:")
_RELATED = re.compile(rb"^content-type:\s*multipart/related|^from:.{0,9}saved by ", re.IGNORECASE | re.MULTILINE)
_BLANK_LINE = re.compile(rb"\S\r?\n\r?\n")

_ROOT = re.compile(
    r"(?:\s|<\?[^>]*>|<!--(?:(?!-->).)*-->|<!DOCTYPE[^>\[]*(?:\[[^\]]*\]\s*)?>)*<(?:\w+:)?(\w+)", re.DOTALL
)
_ROOTS: dict[str, TextKind] = {
    "rss": "feed",
    "feed": "feed",
    "RDF": "feed",
    "urlset": "sitemap",
    "sitemapindex": "sitemap",
}
_JSON_FEED = re.compile(r'\{(?:\s*"rss"\s*:|.*jsonfeed\.org\\?/version)', re.DOTALL)
_MARKDOWN = re.compile(r"\A(?:---|\+\+\+)\s*\n\s*[\w#]|^#{1,3} \w|^```", re.MULTILINE)
_WHOLE_PAGE = re.compile(r"<(?:!doctype html|html|head|body)[\s>]", re.IGNORECASE)
_TAG = re.compile(r"</[a-z]\w{0,9}>|<(?:meta|link|img|p|br|div|span|time|abbr|h[1-6])[\s/>]", re.IGNORECASE)


def container_of(data: bytes) -> Container:
    """The kind of a file that is more than its text, by its start. Any zip may be an office file."""
    start = data[:SNIFFED]
    if start.startswith(b"PK\x03\x04"):
        return "office"
    if start.startswith(b"bplist00") or (b"<plist" in start and b"WebMainResource" in start):
        return "webarchive"
    if _MAIL_HEADER.match(start) and (related := _RELATED.search(start)):
        return "" if _BLANK_LINE.search(start, 0, related.start()) else "mhtml"
    return "pdf" if b"%PDF-" in start and _PDF.match(start) else ""


def kind_of_text(text: str) -> TextKind:
    start = text[:SNIFFED].lstrip("\ufeff\0 \t\r\n")
    if start.startswith("<"):
        root = _ROOT.match(start)
        return _ROOTS.get(root[1], "html") if root else "html"
    if _JSON_FEED.match(start):
        return "feed"
    # Markdown may hold some HTML, and a web page may start with a server's warnings.
    if (markdown := _MARKDOWN.search(start)) and not _WHOLE_PAGE.search(start, 0, markdown.start()):
        return "text"
    return "html" if _WHOLE_PAGE.search(text) or _TAG.search(text) else "text"
