"""A page as crawlers hand it over: in Markdown, or as bare text."""

import zlib

import trafilatura
from lxml import etree

from .corpus import Labelled


def _visible(page: Labelled):
    if (tree := trafilatura.load_html(page.html)) is not None:
        etree.strip_elements(tree, "script", "style", with_tail=False)
    return tree


def _choice(page: Labelled, among: int) -> int:
    """Which of some converters a page gets: always the same one."""
    return zlib.crc32(page.path.encode()) % among


def to_markdown(page: Labelled) -> str:
    import html2text
    import markdownify

    if (tree := _visible(page)) is None:
        return ""
    markup = etree.tostring(tree, method="html", encoding="unicode")
    return html2text.html2text(markup, bodywidth=0) if _choice(page, 2) else markdownify.markdownify(markup)


def to_text(page: Labelled) -> str:
    """Most loaders join the text as it stands, and some put a line break between elements."""
    if (tree := _visible(page)) is None:
        return ""
    return ("" if _choice(page, 4) else "\n").join(tree.itertext())


CONVERTERS = {"markdown": to_markdown, "text": to_text}
