"""Everything known about a page's dates after some tier of sources. No weights are involved yet."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..model import Candidate
from ..page import Page
from ..parsing.locales import Locale
from ..parsing.values import is_placeholder
from ..sources import TIERS
from .context import Context
from .kind import body_kind, declared_kind
from .order import settle_order
from .relations import relate
from .zones import to_publishers_days

_THREAD_SIGNS = {"path:thread", "describes:thread"}


class Evidence(NamedTuple):
    tier: int
    candidates: list[Candidate]
    signs: list[list[str]]  # of each candidate
    page_signs: list[str]  # of the answer "no date"
    locale: Locale


def gather(page: Page) -> Iterator[Evidence]:
    """Yield the evidence after each tier. A tier is read only when the caller asks for it."""
    found: list[Candidate] = []
    kind, locale, context = declared_kind(page), page.locale, None
    for tier, sources in enumerate(TIERS):
        if tier == 1:
            kind, locale, context = kind + body_kind(page), page.body.locale, Context(page.body)
            # Microdata in the body is read again, this time with what it belongs to.
            placed = {(f"meta[itemprop={meta.get('itemprop')}]") for meta in page.body.microdata}
            found = [candidate for candidate in found if candidate.detail not in placed]
        for source in sources:
            for candidate in source(page):
                if not is_placeholder(candidate.stamp):
                    found.append(candidate)
                    if context:
                        context.describe(candidate)
        candidates = to_publishers_days(settle_order(found, locale))
        admitted = [page.options.admits(candidate.stamp) for candidate in candidates]
        is_thread = (
            not _THREAD_SIGNS.isdisjoint(kind) or sum("within:thread" in c.signs for c in found) > len(found) / 3
        )
        signs, page_signs = relate(candidates, admitted, is_thread)
        kept = [candidate for candidate, keep in zip(candidates, admitted, strict=True) if keep]
        yield Evidence(tier, kept, signs, kind + page_signs + ["thread"] * is_thread, locale)
