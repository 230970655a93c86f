"""A decision in a few plain sentences: the answer, what it rests on, its strongest rival and each caution."""

from __future__ import annotations

from ..model import DatePrecision, DateRole
from ..options import Options
from ..ranking.scoring import LIKELY, Day, Model, Ranking
from .answers import Decision
from .cautions import CAUTIONS
from .reasons import capital, says, why_it_lost, why_it_won

# Not the calendar module's names, which follow the machine's locale.
_MONTHS = "January February March April May June July August September October November December".split()


def _in_words(day: Day) -> str:
    parts = [str(day.date.year), _MONTHS[day.date.month - 1], str(day.date.day)]
    return " ".join(reversed(parts[: day.precision - DatePrecision.YEAR + 1]))


def _opening(decision: Decision, options: Options) -> str:
    result, best = decision.result, _in_words(decision.publication.best)
    if "out_of_bounds" in result.cautions:
        return f"No date within the bounds: the page's best is {best}."
    if not result.original:
        return f"No date is sure enough for a confidence of {options.min_confidence:g}: the best guess is {best}."
    if "update_only" in result.cautions:
        return f"Published {best} or earlier."
    if result.original.firm:
        return f"Published {best}."
    is_likely = result.original.confidence >= LIKELY
    return f"Probably published {best}." if is_likely else f"No sure date; the best guess is {best}."


def _rival(ranking: Ranking, model: Model) -> list[str]:
    if ranking.conflict:
        rival = next(day for day in ranking.days if ranking.conflict in day.witnesses)
        statement, day = says(ranking.conflict.candidate), _in_words(rival)
        return [f"But {statement}." if day in statement else f"But {statement}, which is {day}."]
    return [why_it_lost(day, ranking.best, model[ranking.side]) for day in ranking.days[1:2]]


def summary(decision: Decision, options: Options, model: Model) -> str:
    result, publication, modification = decision
    sentences = ["No date was found."]
    if publication.days:
        is_modified = modification is not None and result.modified.role is DateRole.MODIFIED and modification.days
        # The day of the modification is told as that, and not as a rival.
        days = [day for day in publication.days[1:] if not (is_modified and day.date == result.modified.day)]
        rivals = publication if publication.conflict else publication._replace(days=[publication.best, *days])
        sentences = [_opening(decision, options), why_it_won(publication), *_rival(rivals, model)]
        if modification and is_modified and "update_only" not in result.cautions:
            opening = "modified" if result.modified.firm else "perhaps modified"
            sentences += [capital(f"{opening} {_in_words(modification.best)}."), why_it_won(modification)]
    return " ".join(sentences + [CAUTIONS[name] for name in result.cautions])
