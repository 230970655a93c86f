"""Bytes, text or a tree in; an immutable Document out."""

from __future__ import annotations

from typing import NamedTuple

from ..options import Options
from .decoding import UnreadableError, check_size, check_text, to_text, unpack
from .document import Document
from .html import read_html
from .trees import Element, parse


class Page(NamedTuple):
    """What there is to date. Its content is never taken for an address to download."""

    content: bytes | str | Element
    content_type: str | None = None  # the HTTP header, for its charset
    other_urls: tuple[str, ...] = ()  # besides the one in the options, such as those of redirects


def read(page: Page, options: Options) -> Document:
    """Raises UnreadableError with its cause, and ValueError over the size limit."""
    content, truncated = page.content, False
    if isinstance(content, bytes):
        data, truncated = unpack(content)
        if truncated and not data:
            raise UnreadableError("the gzip data is damaged or cut short")
        content = check_text(to_text(data, page.content_type, options.url))
    elif isinstance(content, str):
        check_size(content)
    if isinstance(content, str):
        if not content or content.isspace():
            raise UnreadableError("the document is empty")
        content = parse(content)
    document = read_html(content, options.url, page.other_urls, options.language)
    return document._replace(truncated=True) if truncated else document
