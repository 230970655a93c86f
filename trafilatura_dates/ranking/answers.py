"""Turn rankings into the public result. Dates are formatted here, and nowhere else."""

from __future__ import annotations

import re
from dataclasses import replace
from datetime import date

from ..model import (
    Candidate,
    DateExtractionResult,
    DatePrecision,
    DateProvenance,
    DateRole,
    Explanation,
    RankedCandidate,
    Stamp,
)
from ..options import ISO_DAY, Options
from ..page import Page
from ..sources import Tier
from ..sources.url import urls
from .confidence import calibrated
from .decision import Ranking, Search
from .evidence import gather
from .scoring import Day, Model

# The chance that the first of a month or year is the day.
_CHANCE_OF_DAY = {DatePrecision.YEAR: 1 / 365, DatePrecision.MONTH: 1 / 30}
_URL_ALONE = 0.9  # how often a full date in the URL is the publication day
_MOST_SURE = 0.995
_LONGEST_DETAIL = 200
_SHOWS_TIME = re.compile(r"%[-_0^#:]*[EO]?[^aAbBCdDeFgGhjmntuUVwWxyY%]")
_EMPTY = DateProvenance()


def _provenance(candidate: Candidate, stamp: Stamp, chance: float, options: Options) -> DateProvenance:
    value = stamp.value
    text = value.date().isoformat() if options.outputformat == ISO_DAY else value.strftime(options.outputformat)
    confidence = round(min(chance, _MOST_SURE) * _CHANCE_OF_DAY.get(stamp.precision, 1), 4)
    return DateProvenance(
        text, candidate.source, candidate.detail[:_LONGEST_DETAIL], value, stamp.precision, candidate.role, confidence
    )


def _own_witnesses(day: Day, modified: bool) -> list[Candidate]:
    """The day's witnesses for this side, or else those for the other."""
    candidates = [witness.candidate for witness in day.witnesses]
    return [c for c in candidates if (c.role is DateRole.MODIFIED) == modified] or candidates


def _fullest(witnesses: list[Candidate]) -> Stamp:
    """The strongest witness with a time of day; of those that agree on it, one with an offset."""
    timed = [c.stamp for c in witnesses if c.stamp.precision is DatePrecision.TIME]
    timed.sort(key=lambda stamp: (stamp.value.hour == stamp.value.minute == 0, stamp.value.tzinfo is None))
    return timed[0] if timed else witnesses[0].stamp


class Answers:
    """The sides of one page, each worked out when asked for."""

    def __init__(self, page: Page, model: Model, *, text_only: bool = False, first_tier: Tier = Tier.HEAD) -> None:
        """With `text_only`, work that cannot change a side's `date` is left out."""
        self._options = options = page.options
        self._model = model
        self._with_time = not text_only or (
            options.outputformat != ISO_DAY and bool(_SHOWS_TIME.search(options.outputformat))
        )
        self._with_confidence = not text_only or options.min_confidence > 0
        self._search = Search(gather(page), model, first_tier)
        self._from_url = self._url_answer(page) if options.url_first else None

    def _url_answer(self, page: Page) -> DateProvenance | None:
        for candidate in urls(page):
            stamp = candidate.stamp
            if stamp.precision is DatePrecision.DAY and stamp.form != "in-number" and self._options.admits(stamp):
                return _provenance(candidate, stamp, _URL_ALONE, self._options)
        return None

    def _side(self, day: Day, chance: float, modified: bool) -> DateProvenance:
        witnesses = _own_witnesses(day, modified)
        stamp = _fullest(witnesses)
        if self._with_time and stamp.precision is DatePrecision.DAY:
            # The day may have been settled before the body, which can still know its time.
            evidence = next(self._search.tiers(Tier.BYLINE))
            ranking = self._search.rank_modification(evidence) if modified else self._search.rank_publication(evidence)
            for other in ranking.days:
                if other.date == day.date:
                    later = [c for c in _own_witnesses(other, modified) if (c.role is DateRole.MODIFIED) == modified]
                    stamp = _fullest(witnesses + later)
                    break
        stated = next((c for c in witnesses if c.role is not DateRole.UNSTATED), witnesses[0])
        found = _provenance(witnesses[0], stamp, chance, self._options)
        return found if stated.role is found.role else replace(found, role=stated.role)

    def _stated_modification(self, not_before: date) -> DateProvenance:
        day = self._search.modification(not_before)
        return self._side(day, day.chance, modified=True) if day else _EMPTY

    def _publication(self) -> DateProvenance:
        ranking = self._search.publication()
        if not ranking.days:
            return _EMPTY
        chance = calibrated(ranking, self._model["confidence"]) if self._with_confidence else 0.0
        return self._side(ranking.days[0], chance, modified=False)

    def _kept(self, found: DateProvenance) -> DateProvenance:
        return found if found.confidence >= self._options.min_confidence else _EMPTY

    def original(self) -> DateProvenance:
        return self._kept(self._from_url or self._publication())

    def result(self) -> DateExtractionResult:
        original = modified = self._from_url or self._publication()
        if original.day and not self._from_url:
            modified = self._stated_modification(original.day) or original
        return DateExtractionResult(self._kept(original), self._kept(modified))

    def explanation(self) -> Explanation:
        result = self.result()
        everything = next(self._search.tiers(Tier.EVERYTHING))
        rankings = self._search.rank_publication(everything), self._search.rank_modification(everything)
        original, modified = (
            self._listed(ranking, side.day)
            for ranking, side in zip(rankings, (result.original, result.modified), strict=True)
        )
        return Explanation(result, original, modified)

    def _listed(self, ranking: Ranking, winner: date | None) -> tuple[RankedCandidate, ...]:
        weights = self._model[ranking.table]
        listed = []
        # A side that was settled early keeps its answer, so that day leads the list.
        for day in sorted(ranking.days, key=lambda day: day.date != winner):
            for score, candidate, signs in day.witnesses:
                reasons = sorted(((sign, weights[sign]) for sign in signs if sign in weights), key=lambda r: -abs(r[1]))
                found = _provenance(candidate, candidate.stamp, day.chance, self._options)
                listed.append(RankedCandidate(**vars(found), score=round(score, 2), reasons=tuple(reasons)))
        return tuple(listed)
