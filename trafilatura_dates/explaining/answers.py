"""Turn rankings into the public result. Dates are formatted here, and nowhere else."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from ..model import DateExtractionResult, DatePrecision, DateProvenance, DateRole, DateSource, Stamp
from ..options import ISO_DAY, Options
from ..ranking.confidence import certainty
from ..ranking.evidence import Evidence
from ..ranking.scoring import LIKELY, Day, Model, Ranking, rank
from ..sources.candidate import Candidate
from .cautions import cautions_of, in_order
from .quotes import detail_of, quote

# The chance that the first of a month or year is the day.
_CHANCE_OF_DAY = {DatePrecision.YEAR: 1 / 365, DatePrecision.MONTH: 1 / 30}
_URL_ALONE = 0.9  # how often a full date in the URL is the publication day
_GUESSES = (DateSource.PATTERN, DateSource.COPYRIGHT)
_CLOCKS_OF_MACHINES = (DateSource.DOCUMENT_INFO, DateSource.HTTP_HEADER)
_MOST_SURE, _MOST_SURE_WITH_CAUTION = 0.995, 0.85
_BEST_GUESS = 0.29  # a last resort stays under the plugin's floor
_LONGEST_DETAIL = 200
_EMPTY = DateProvenance()


class Decision(NamedTuple):
    """A result, and the rankings that gave it."""

    result: DateExtractionResult
    publication: Ranking
    modification: Ranking | None


def provenance(
    candidate: Candidate, stamp: Stamp, role: DateRole, chance: float, options: Options, firm: bool = False
) -> DateProvenance:
    value, precision = stamp.value, stamp.precision
    return DateProvenance(
        value.date().isoformat() if options.outputformat == ISO_DAY else value.strftime(options.outputformat),
        candidate.source,
        detail_of(candidate)[:_LONGEST_DETAIL],
        value,
        precision,
        role,
        round(chance * _CHANCE_OF_DAY.get(precision, 1), 4),
        firm=firm,
        evidence=quote(candidate)[:_LONGEST_DETAIL],
    )


def _telling(candidates: list[Candidate]) -> list[Candidate]:
    """Beside any other witness, a machine's stamp only backs the day: it names no role, and no time of publication."""
    return [c for c in candidates if c.source not in _CLOCKS_OF_MACHINES] or candidates


def own_witnesses(day: Day, side: str) -> list[Candidate]:
    """The day's witnesses for this side, or else those for the other."""
    candidates = _telling([witness.candidate for witness in day.witnesses])
    return [c for c in candidates if (c.role is DateRole.MODIFIED) == (side == "modified")] or candidates


def _fullest(witnesses: list[Candidate]) -> Stamp:
    """The strongest witness with a time of day; of those that agree on it, one with an offset."""
    timed = [c.stamp for c in witnesses if c.stamp.precision is DatePrecision.TIME]
    timed.sort(key=lambda stamp: (stamp.value.hour == stamp.value.minute == 0, stamp.value.tzinfo is None))
    return timed[0] if timed else witnesses[0].stamp


def _side(ranking: Ranking, options: Options, model: Model, is_clear: bool) -> DateProvenance:
    """The best day of a ranking. The caller's bounds only filter it: no other day takes its place."""
    witnesses = own_witnesses(ranking.best, ranking.side)
    if not options.admits(stamp := _fullest(witnesses)):
        return _EMPTY
    chance = min(certainty(ranking, model), _MOST_SURE if is_clear else _MOST_SURE_WITH_CAUTION)
    if ranking.listing >= LIKELY:
        chance = min(chance, 1 - ranking.listing)
    if all(candidate.source in _GUESSES and not candidate.imprint for candidate in witnesses):
        chance = min(chance, _BEST_GUESS)
    role = next((c.role for c in witnesses if c.role is not DateRole.UNSTATED), DateRole.UNSTATED)
    return provenance(witnesses[0], stamp, role, chance, options, firm=is_clear and chance >= LIKELY)


def _result(
    original: DateProvenance, modified: DateProvenance, cautions: set[str], floor: float
) -> DateExtractionResult:
    sides = [side if side.confidence >= floor else _EMPTY for side in (original, modified)]
    return DateExtractionResult(sides[0], sides[1], in_order(cautions))


def answer(
    publication: Ranking, modification: Ranking | None, options: Options, model: Model, truncated: bool
) -> Decision:
    of_page = {"truncated"} if truncated else set()
    if publication.listing >= LIKELY:
        of_page.add("listing")
    cautions, original, modified = set(of_page), _EMPTY, _EMPTY
    if publication.days:
        cautions |= cautions_of(publication)
        if not (original := _side(publication, options, model, is_clear=not cautions)):
            cautions.add("out_of_bounds")
    # Below that chance, the dates that are called modifications are more likely those of other things.
    if modification and sum([day.chance for day in modification.days]) >= LIKELY:
        own = cautions_of(modification)
        if modified := _side(modification, options, model, is_clear=not (own or of_page)):
            cautions |= own
    return Decision(
        _result(original, modified or original, cautions, options.min_confidence), publication, modification
    )


def answer_from_url(evidence: Evidence, options: Options, model: Model) -> Decision | None:
    """Answer both sides by a full date in the address, if there is one."""
    for witness in evidence.witnesses:
        stamp = witness.candidate.stamp
        is_day = stamp.precision is DatePrecision.DAY and stamp.form != "in-number"
        if witness.candidate.source is DateSource.URL and is_day and options.admits(stamp):
            found = provenance(witness.candidate, stamp, DateRole.UNSTATED, _URL_ALONE, options)
            ranking = rank(evidence._replace(witnesses=[witness]), "published", model)
            # Nothing else was weighed, so it is firm only if the page has nothing to say against it.
            weighed = answer(rank(evidence, "published", model), None, options, model, truncated=False).result
            found = replace(found, firm=weighed.original.firm and weighed.original.day == found.day)
            return Decision(_result(found, found, set(), options.min_confidence), ranking, None)
    return None
