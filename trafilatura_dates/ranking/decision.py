"""Read tier after tier until the sides asked for are settled."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from ..model import DatePrecision, DateRole, DateSource
from ..sources import Tier
from .evidence import Evidence, Reading
from .scoring import Day, Model, rank
from .zones import may_be_another_day

# The chance at which a day is settled after each tier but the last.
SETTLED = {Tier.HEAD: 0.95, Tier.DECLARATIONS: 0.95, Tier.GLANCE: 0.9, Tier.BYLINE: 0.7, Tier.BODY: 0.6}
PUBLICATION_TABLES = dict(
    zip(Tier, ("declared", "declared", "declared", "byline", "published", "published"), strict=True)
)
_LISTED = frozenset(("repeats:first", "repeats:later", "card:linked-heading"))
_UNLIKE_BYLINE = frozenset(("glance:next-day", "glance:other"))
_STATED = 0.5  # below this, the dates called modifications are more likely those of other things


class Ranking(NamedTuple):
    """The possible answers for one side, best first."""

    days: list[Day]
    table: str  # of the weights that ranked them
    evidence: Evidence


class Search:
    """One page's search. Each side stops at its own tier, so asking for more never changes it."""

    def __init__(self, readings: Iterator[Reading], model: Model, first_tier: Tier = Tier.HEAD) -> None:
        self._model = model
        self._first_tier = first_tier
        self._unread = readings
        self._read: list[Reading] = []
        self._weighed: dict[Tier, Evidence] = {}

    def tiers(self, first: Tier = Tier.HEAD, with_modification: bool = False) -> Iterator[Evidence]:
        index = 0
        while index < len(self._read) or self._read_more():
            tier, states_modification, weigh = self._read[index]
            if tier >= first and (states_modification or not with_modification):
                if tier not in self._weighed:
                    self._weighed[tier] = weigh()
                yield self._weighed[tier]
            index += 1

    def _read_more(self) -> bool:
        reading = next(self._unread, None)
        if reading:
            self._read.append(reading)
        return reading is not None

    def rank_publication(self, evidence: Evidence) -> Ranking:
        table = PUBLICATION_TABLES[evidence.tier]
        return Ranking(rank(evidence, publications(evidence), self._model[table], newest_first=False), table, evidence)

    def rank_modification(self, evidence: Evidence, not_before: date = date.min) -> Ranking:
        chosen = modifications(evidence, not_before)
        return Ranking(rank(evidence, chosen, self._model["modified"], newest_first=True), "modified", evidence)

    def publication(self) -> Ranking:
        for evidence in self.tiers(self._first_tier):
            ranking = self.rank_publication(evidence)
            if _is_settled(ranking):
                break
        return ranking

    def modification(self, not_before: date) -> Day | None:
        """The best day that the page calls its modification, if it is likely to state one."""
        days: list[Day] = []
        for evidence in self.tiers(self._first_tier, with_modification=True):
            ranking = self.rank_modification(evidence, not_before)
            days = ranking.days
            if _is_settled(ranking):
                break
        return days[0] if sum(day.chance for day in days) >= _STATED else None


def publications(evidence: Evidence) -> list[int]:
    """The indexes of the candidates for publication. A modification stands in only once the body is read."""
    return [
        index
        for index, candidate in enumerate(evidence.candidates)
        if candidate.role is not DateRole.MODIFIED or evidence.tier >= Tier.BODY
    ]


def modifications(evidence: Evidence, not_before: date = date.min) -> list[int]:
    """The indexes of the candidates that the page calls modifications."""
    return [
        index
        for index, candidate in enumerate(evidence.candidates)
        if candidate.role is DateRole.MODIFIED and candidate.day >= not_before
    ]


def _is_settled(ranking: Ranking) -> bool:
    evidence = ranking.evidence
    if not ranking.days or evidence.tier not in SETTLED:
        return False
    best = ranking.days[0]
    if best.chance < SETTLED[evidence.tier] or best.witnesses[0].candidate.stamp.precision < DatePrecision.DAY:
        return False
    if evidence.tier >= Tier.BODY:
        return True
    # A date that repeats in the little that has been read may be one of a long list.
    if evidence.tier is Tier.BYLINE and not _LISTED.isdisjoint(best.witnesses[0].signs):
        return False
    if evidence.tier is Tier.GLANCE and any(not _UNLIKE_BYLINE.isdisjoint(signs) for _, _, signs in best.witnesses):
        return False
    is_alone = len({witness.candidate.source for witness in best.witnesses}) == 1
    # A guess at day/month order waits for the page's other dates, and a UTC day for the byline.
    for _, candidate, signs in best.witnesses:
        if candidate.stamp.swapped and "order:confirmed" not in signs and candidate.stamp.form != "dots":
            continue
        if evidence.tier is Tier.BYLINE or "glance:same" in signs:
            return True
        if is_alone and (candidate.role is DateRole.UNSTATED or "written:new-year" in signs):
            break  # a lone URL, a bare "date" or a likely placeholder is worth a look at the byline
        # Only the body tells whether microdata is the page's or a comment's.
        is_microdata = candidate.source is DateSource.META and "[itemprop=" in candidate.detail
        day_is_sure = evidence.tier is Tier.GLANCE or not may_be_another_day(candidate.stamp, evidence.locale)
        if day_is_sure and (evidence.tier is Tier.HEAD or not is_microdata):
            return True
    return False
