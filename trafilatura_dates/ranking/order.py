"""Settle whether 03/04/2021 is in March or April, by the other dates on the page."""

from __future__ import annotations

from collections import Counter
from datetime import timedelta

from ..model import DatePrecision, DateSource
from ..parsing.locales import ANY_ZONE, Locale
from ..parsing.shapes import FORMS
from ..sources.candidate import Candidate
from .zones import days_ahead

GUESSED, CONFIRMED = "order-guessed", "order-confirmed"  # among a stamp's doubts

_SEPARATORS = {form: separator for separator, form in FORMS.items()}


def settle_order(candidates: list[Candidate], locale: Locale) -> list[Candidate]:
    """Go by the same day written unambiguously, then by like dates with one reading, then by the locale."""
    if not any(candidate.stamp.swapped for candidate in candidates):
        return candidates
    sure = [c for c in candidates if not c.stamp.swapped and c.stamp.precision >= DatePrecision.DAY]
    stated = [c for c in sure if c.source is not DateSource.PATTERN]
    # A UTC stamp also stands for the day that it is in any zone.
    sure_days = {c.day for c in stated} | {
        c.day + timedelta(days_ahead(c.stamp.value, offset)) for c in stated if c.stamp.is_utc for offset in ANY_ZONE
    }
    # Dots put the day first nearly everywhere, so they settle the same date written with slashes.
    dotted = {c.day for c in candidates if c.stamp.form == "dots" and c.stamp.day_first}
    votes = Counter(
        (c.stamp.form, c.stamp.day_first)
        for c in sure
        if "short-year" not in c.stamp.doubts or c.stamp.form == "slashes"
    )
    confirmed: dict[int, bool] = {}
    for index, candidate in enumerate(candidates):
        stamp = candidate.stamp
        known = sure_days if stamp.form == "dots" else sure_days | dotted
        if stamp.swapped and (candidate.day in known) != (stamp.swapped.date() in known):
            confirmed[index] = bool(stamp.day_first) == (candidate.day in known)
            votes[stamp.form, confirmed[index]] += 1
    settled = []
    for index, candidate in enumerate(candidates):
        stamp = candidate.stamp
        if stamp.swapped:
            separator, lead = _SEPARATORS[stamp.form], votes[stamp.form, True] - votes[stamp.form, False]
            day_first = confirmed.get(index, lead > 0 if lead else locale.day_first(separator))
            if day_first != stamp.day_first:
                stamp = stamp._replace(value=stamp.swapped, swapped=stamp.value, day_first=day_first)
            how = (CONFIRMED,) if lead or index in confirmed else () if locale.settles_order(separator) else (GUESSED,)
            candidate = candidate._replace(stamp=stamp._replace(doubts=stamp.doubts + how))
        settled.append(candidate)
    return settled
