"""A digest of a page's main text, which adverts and tokens do not change."""

from __future__ import annotations

import re
from typing import Any

import justext
from lxml import etree

from ..page.decoding import to_utf8
from ..page.trees import parse
from .cache import digest
from .records import Item, Job, Record, date_item

_FURNITURE = ("aside", "nav", "footer", "script", "style", "iframe")
_ROTATING = re.compile(
    r"(?:^|[\s_-])(?:ads?|advert\w*|sponsor\w*|promo\w*|banner|related|trending)(?:$|[\s_-])", re.IGNORECASE
)
_PROSE_PATH = re.compile(r"\.(?:p|h[1-6]|li|pre|blockquote)$")


def _paragraphs(content: bytes) -> list[Any]:
    tree = parse(content)
    etree.strip_elements(tree, *_FURNITURE, with_tail=False)
    for element in tree.xpath("//body//*[@class or @id]"):
        # A wrapper such as "has-ads" holds the story too.
        if _ROTATING.search(f"{element.get('class', '')} {element.get('id', '')}") and element.find(".//h1") is None:
            element.clear(keep_tail=True)
    markup = etree.tostring(tree, method="html", encoding="unicode")
    # With no stop words, justext goes by length and links, which works in any language.
    return list(justext.justext(markup, frozenset(), stopwords_low=0, stopwords_high=0))


def fingerprint(content: bytes) -> str:
    """Take UTF-8 markup."""
    try:
        paragraphs = _paragraphs(content)
    except (etree.LxmlError, ValueError, RecursionError):
        return digest(content)
    prose = [paragraph for paragraph in paragraphs if _PROSE_PATH.search(paragraph.dom_path)]
    in_prose = set(map(id, prose))
    main = [p for p in paragraphs if not p.is_boilerplate and (p.cf_class != "short" or id(p) in in_prose)]
    # justext finds no main text on a short page.
    chosen = main or [p for p in prose if p.cf_class != "bad"] or paragraphs
    return digest(*(" ".join(paragraph.text.split()) for paragraph in chosen))


def date_and_fingerprint(item: Item, job: Job) -> tuple[Record, str]:
    record = date_item(item, job)
    return record, "" if record["error"] else fingerprint(to_utf8(item.content or b"", item.charset))
