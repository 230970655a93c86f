"""Publications counted by year, month or day, whichever suits their span."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

_MOST_BARS = 48
_YEAR, _MONTH, _DAY = 4, 7, 10  # characters of an ISO date


class Bar(NamedTuple):
    period: str
    firm: int
    to_check: int


def _periods(stated: list[str]) -> list[str]:
    """Every period from the first date to the last, in the finest unit that all of them state."""
    first, last, precision = min(stated), max(stated), min(map(len, stated))
    years = [f"{year:04}" for year in range(int(first[:_YEAR]), int(last[:_YEAR]) + 1)]
    months = [f"{year}-{month:02}" for year in years for month in range(1, 13)]
    months = [month for month in months if first[:_MONTH] <= month <= last[:_MONTH]]
    if precision == _DAY:
        days = range(date.fromisoformat(first).toordinal(), date.fromisoformat(last).toordinal() + 1)
        if len(days) <= _MOST_BARS:
            return [date.fromordinal(day).isoformat() for day in days]
    return months if precision >= _MONTH and len(months) <= _MOST_BARS else years


def bars_of(days: Mapping[tuple[str, bool], int]) -> list[Bar]:
    """`days` counts the pages by their stated date and whether it is firm."""
    if not days:
        return []
    periods, counts = _periods([stated for stated, _ in days]), Counter[tuple[str, bool]]()
    for (stated, is_firm), count in days.items():
        counts[stated[: len(periods[0])], is_firm] += count
    bars = [Bar(period, counts[period, True], counts[period, False]) for period in periods]
    if len(bars) <= _MOST_BARS:
        return bars
    early, late = bars[: 1 - _MOST_BARS], bars[1 - _MOST_BARS :]
    return [Bar(f"to {early[-1].period}", sum(bar.firm for bar in early), sum(bar.to_check for bar in early)), *late]
