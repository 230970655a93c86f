"""Signs of what kind of page this is. They weigh for or against its having a date at all."""

from __future__ import annotations

import re

from ..caches import cached
from ..page import Page
from ..page.body import Body
from ..parsing.urls import split_url
from ..sources.json_ld import type_group
from .context import bucket

_PATH_KINDS = {
    "home": r"^/?(?:[a-z]{2}(?:-[a-z]{2})?/?)?(?:index\.\w+|home)?/?(?:\?.*)?$",
    "listing": r"/(?:tags?|categor\w+|kategorie|search|suche|buscar|archives?|authors?|topics|sections?"
    r"|page/\d+)(?:/|\?|$)",
    "search": r"[?&](?:q|s|query)=",
    "index": r"/(?:blog|news|articles|posts|stories|events|resources|insights|press|reviews)/?$",
    "shop": r"/(?:products?|shop|store|collections?|dp|p|item|itm|pricing|buy|c)(?:/|$)",
    "company": r"/(?:about|contact|services?|solutions?|careers|features|platform|faq|privacy|terms|impressum)",
    "manual": r"/(?:docs?|documentation|manual|reference|api|wiki|help|support|guides?)/",
    "story": r"/(?:blogs?|news|articles?|posts?|story|stories|artikel|press\w*|magazine?|aktuell\w*)/.",
    "thread": r"forum|thread|topic\b|/t/|/questions?/|discussion|/comments/|/issues/",
    "section": r"^(?!/(?:blog|news|article|post))(?:/[a-z]{2,14}){1,2}/?$",
    "numbered": r"\d{5}",
}
_BODY_KINDS = {
    "single": r"\b(?:single-post|single|post-template|article|node-type-\w+)\b(?!-product)",
    "listing": r"(?:^| )(?:home|archive|category|blog|search|front|tag)(?: |$)",
    "page": r"\bpage-(?:template|id)",
    "shop": r"product|collection",
}
_PATHS = tuple((f"path:{kind}", re.compile(pattern)) for kind, pattern in _PATH_KINDS.items())
_BODIES = tuple((f"body:{kind}", re.compile(pattern)) for kind, pattern in _BODY_KINDS.items())
_TYPE = re.compile(r'"@type"\s{0,9}:\s{0,9}\[?\s{0,9}"(\w{1,40})"')
_SMALL_PAGE = 100  # text nodes; on fewer, a short headline and little prose say nothing
_PARAGRAPHS = ((2, "2"), (7, "7"), (20, "20"))
_HEADLINE_LENGTHS = ((14, "14"), (28, "28"))
_PAGE_TYPES = {"article", "listing", "thread", "thing", "page"}


@cached(16)
def _path_signs(path: str) -> tuple[str, ...]:
    signs = [sign for sign, pattern in _PATHS if pattern.search(path)]
    return (*signs, "path:slug") if path.count("-") + path.count("_") >= 4 else tuple(signs)


def address_kind(page: Page) -> list[str]:
    signs = ["no-date", *(_path_signs(split_url(page.urls[0])[1][:300].lower()) if page.urls else ())]
    if kind := page.declared.facts.get("og:type", "").lower():
        signs.append("og-type:" + next((name for name in ("article", "website", "product") if name in kind), "other"))
    return signs


def described_kind(page: Page) -> list[str]:
    types = {name for text in page.declared.json_ld for name in _TYPE.findall(text, 0, 50_000)}
    return [f"describes:{group}" for group in sorted(_PAGE_TYPES.intersection(map(type_group, types)))]


def body_kind(body: Body) -> list[str]:
    signs = [sign for sign, pattern in _BODIES if pattern.search(body.classes, 0, 1000)]
    if body.headline is None:
        signs.append("headline:none")
    if len(body.text.nodes) > _SMALL_PAGE:
        signs.append("prose:" + bucket(len(body.paragraphs), _PARAGRAPHS))
        if body.headline:
            signs.append("headline:length:" + bucket(body.headline.end - body.headline.start, _HEADLINE_LENGTHS))
    return signs
