"""Read tier after tier until the sides asked for are settled, and choose them."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from ..model import DatePrecision, DateRole, DateSource
from ..page import Page
from ..sources import TIERS
from .evidence import Evidence, gather
from .scoring import Day, Model, rank
from .zones import may_be_another_day

# The chance at which a side is settled after each tier but the last.
SETTLED = (0.9, 0.8)
_STATED = 0.5  # below this, the dates called modifications are more likely those of other things


class Ranking(NamedTuple):
    """The possible answers for one side, best first, and the table of weights that ranked them."""

    days: list[Day]
    table: str


class Search:
    """One page's search. Each side stops at its own tier, so asking for more never changes it."""

    def __init__(self, page: Page, model: Model, read_everything: bool = False) -> None:
        self._model = model
        self._read_everything = read_everything
        self._unread = gather(page)
        self._read: list[Evidence] = []

    def evidence(self, tier: int) -> Evidence:
        while len(self._read) <= tier:
            self._read.append(next(self._unread))
        return self._read[tier]

    def _tiers(self) -> Iterator[Evidence]:
        return map(self.evidence, range(len(TIERS) - 1 if self._read_everything else 0, len(TIERS)))

    def rank_publication(self, evidence: Evidence) -> Ranking:
        table = "published" if evidence.tier else "declared"
        return Ranking(rank(evidence, range(len(evidence.candidates)), self._model[table], newest_first=False), table)

    def rank_modification(self, evidence: Evidence, not_before: date = date.min) -> Ranking:
        chosen = modifications(evidence, not_before)
        return Ranking(rank(evidence, chosen, self._model["modified"], newest_first=True), "modified")

    def publication(self) -> Ranking:
        for evidence in self._tiers():
            ranking = self.rank_publication(evidence)
            if _is_settled(ranking, evidence) and not only_modified(ranking.days[0], evidence):
                break
        return ranking

    def modification(self, not_before: date) -> Ranking:
        for evidence in self._tiers():
            ranking = self.rank_modification(evidence, not_before)
            if _is_settled(ranking, evidence):
                break
        return ranking


def modifications(evidence: Evidence, not_before: date = date.min) -> list[int]:
    """The indexes of the candidates that the page calls modifications."""
    return [
        index
        for index, candidate in enumerate(evidence.candidates)
        if candidate.role is DateRole.MODIFIED and candidate.day >= not_before
    ]


def only_modified(day: Day, evidence: Evidence) -> bool:
    return evidence.tier == 0 and all(witness.candidate.role is DateRole.MODIFIED for witness in day.witnesses)


def is_stated(ranking: Ranking) -> bool:
    return sum(day.chance for day in ranking.days) >= _STATED


def _is_settled(ranking: Ranking, evidence: Evidence) -> bool:
    if not ranking.days or evidence.tier >= len(SETTLED):
        return False
    best = ranking.days[0]
    if best.chance < SETTLED[evidence.tier] or best.witnesses[0].candidate.stamp.precision < DatePrecision.DAY:
        return False
    # Declarations do not settle a day whose order, zone or owner only the body can tell.
    return evidence.tier > 0 or any(
        not (candidate.stamp.swapped or may_be_another_day(candidate.stamp, evidence.locale))
        and not (candidate.source is DateSource.META and "[itemprop=" in candidate.detail)
        for _, candidate, _ in best.witnesses
    )
