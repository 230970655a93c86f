"""Everything known about a page's dates after some tier of sources. No weights are involved yet."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from ..model import Candidate, DateRole
from ..page import Page
from ..page.body import Body
from ..parsing.locales import Locale
from ..parsing.values import is_placeholder, read_value
from ..sources import DECLARED, GUESSES, IN_BODY, LAST_RESORTS, NEAR_HEADLINE, Source, Tier
from .context import Context
from .kind import address_kind, body_kind, described_kind
from .order import settle_order
from .relations import relate, relate_declared
from .zones import to_publishers_days

_THREAD_SIGNS = frozenset(("path:thread", "describes:thread"))


class Evidence(NamedTuple):
    tier: Tier
    candidates: list[Candidate]
    signs: list[list[str]]  # of each candidate
    page_signs: list[str]  # of the answer "no date"
    locale: Locale


class Reading(NamedTuple):
    """A tier whose sources have been read. Weighing costs as much again, so it waits until it is asked for."""

    tier: Tier
    states_modification: bool
    weigh: Callable[[], Evidence]

    @classmethod
    def of(cls, evidence: Evidence) -> Reading:
        return cls(evidence.tier, _states_modification(evidence.candidates), lambda: evidence)


def _states_modification(candidates: list[Candidate]) -> bool:
    return DateRole.MODIFIED in [candidate.role for candidate in candidates]


def _collect(page: Page, sources: tuple[Source, ...]) -> list[Candidate]:
    return [candidate for source in sources for candidate in source(page) if not is_placeholder(candidate.stamp)]


def _weigh_declared(tier: Tier, page: Page, found: list[Candidate]) -> Evidence:
    candidates = [c for c in to_publishers_days(settle_order(found, page.locale)) if page.options.admits(c.stamp)]
    signs, page_signs = relate_declared(candidates)
    return Evidence(tier, candidates, signs, address_kind(page) + page_signs if candidates else [], page.locale)


def _glance(page: Page, declared: Evidence) -> Evidence:
    """Compare the declared days with those near the headline. Most often that is all the byline has to add."""
    body = page.body
    stamps = [found.stamp for found in body.written]
    stamps += filter(None, (read_value(element.get("datetime", ""), body.locale) for element in body.marked))
    shown = {value.toordinal() for stamp in stamps for value in (stamp.value, stamp.swapped) if value}
    signs = []
    for candidate, own in zip(declared.candidates, declared.signs, strict=True):
        day = candidate.day.toordinal()
        beside = candidate.stamp.is_utc and not shown.isdisjoint((day - 1, day + 1))
        seen = "next-day" if beside else "same" if day in shown else "other" if shown else "none"
        signs.append([*own, f"glance:{seen}"])
    return declared._replace(tier=Tier.GLANCE, signs=signs)


def _weigh(
    tier: Tier, page: Page, body: Body, declared: list[Candidate], shown: list[Candidate], kind: list[str]
) -> Evidence:
    context = Context(page, body)
    for candidate in shown:
        context.describe(candidate)
    # Microdata in the body has been read again, this time with what it belongs to.
    placed = {candidate.detail for candidate in shown}
    found = [candidate for candidate in declared if candidate.detail not in placed or candidate.shape is None] + shown
    candidates = to_publishers_days(settle_order(found, body.locale))
    admitted = [page.options.admits(candidate.stamp) for candidate in candidates]
    is_thread = not _THREAD_SIGNS.isdisjoint(kind) or sum("within:thread" in c.signs for c in shown) > len(found) / 3
    signs, page_signs = relate(candidates, admitted, is_thread)
    kept = [candidate for candidate, keep in zip(candidates, admitted, strict=True) if keep]
    return Evidence(tier, kept, signs, kind + page_signs + ["thread"] * is_thread, body.locale)


def gather(page: Page) -> Iterator[Reading]:
    """Yield each tier that adds any evidence. A tier is read only when the caller asks for more."""
    declared = _collect(page, DECLARED)
    yield Reading.of(evidence := _weigh_declared(Tier.HEAD, page, declared))
    if page.read_declarations():
        declared = _collect(page, DECLARED)
        yield Reading.of(evidence := _weigh_declared(Tier.DECLARATIONS, page, declared))
    has_byline = page.read_byline(hopeful=bool(declared))
    if has_byline and evidence.candidates:
        yield Reading.of(_glance(page, evidence))

    def reading(tier: Tier, shown: list[Candidate], later: tuple[Source, ...] = ()) -> Reading:
        def weigh(body: Body) -> Evidence:
            kind = address_kind(page) + described_kind(page) + (body_kind(body) if tier >= Tier.BODY else [])
            return _weigh(tier, page, body, declared, shown + _collect(page, later), kind)

        return Reading(tier, _states_modification(declared + shown), partial(weigh, page.body))

    if has_byline and (declared or page.body.written or page.body.marked):
        yield reading(Tier.BYLINE, _collect(page, NEAR_HEADLINE))
    page.read_body()
    yield reading(Tier.BODY, in_body := _collect(page, IN_BODY))
    yield reading(Tier.EVERYTHING, in_body + _collect(page, LAST_RESORTS), GUESSES)
