"""A page as crawlers hand it over: in Markdown, or as bare text."""

import zlib
from concurrent.futures import ProcessPoolExecutor
from functools import partial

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


def meta_tags(page: Labelled) -> dict[str, str] | None:
    """Some crawlers keep them, and the weights must know their worth."""
    if _choice(page, 7) or (tree := trafilatura.load_html(page.html)) is None:
        return None
    tags = {tag.get("property") or tag.get("name"): tag.get("content") for tag in tree.iter("meta")}
    return {key: value for key, value in tags.items() if key and value} | {"title": tree.findtext(".//title") or ""}


CONVERTERS = {"markdown": to_markdown, "text": to_text}


def _converted(page: Labelled, form: str) -> Labelled:
    return page._replace(html=CONVERTERS[form](page), meta=meta_tags(page))


def convert(pages: list[Labelled], form: str) -> list[Labelled]:
    if form == "html":
        return pages
    with ProcessPoolExecutor() as pool:
        return list(pool.map(partial(_converted, form=form), pages, chunksize=50))
