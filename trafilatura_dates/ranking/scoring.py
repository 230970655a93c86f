"""Add up weights, and turn scores into the chance of each day."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from datetime import date
from itertools import repeat
from math import exp
from pathlib import Path
from typing import NamedTuple

from ..caches import cached
from ..model import Candidate, DatePrecision, DateSource
from .evidence import Evidence

Weights = Mapping[str, float]
Model = Mapping[str, Weights]  # "declared", "byline", "published", "modified" and "confidence"

MODEL_PATH = Path(__file__).with_name("weights.json")
# A bare month or year says less, so it must be that much likelier than a day to come first.
_WORTH = {DatePrecision.MONTH: 0.1, DatePrecision.YEAR: 0.02}


class Witness(NamedTuple):
    score: float
    candidate: Candidate
    signs: list[str]


class Day(NamedTuple):
    """One possible answer, and its witnesses from the strongest down."""

    chance: float
    witnesses: list[Witness]

    @property
    def date(self) -> date:
        return self.witnesses[0].candidate.day


@cached(1)
def shipped_model() -> Model:
    model: Model = json.loads(MODEL_PATH.read_text(encoding="utf-8"))
    return model


def answer_key(candidate: Candidate) -> tuple[date, DatePrecision]:
    """Equal for candidates that give the same answer. March 2019 is not 1 March 2019."""
    return candidate.day, min(candidate.stamp.precision, DatePrecision.DAY)


def _score(signs: list[str], weights: Weights) -> float:
    return sum(map(weights.get, signs, repeat(0.0)))


def _worth(day: Day) -> float:
    return round(day.chance * _WORTH.get(day.witnesses[0].candidate.stamp.precision, 1), 12)


def rank(evidence: Evidence, chosen: Iterable[int], weights: Weights, newest_first: bool) -> list[Day]:
    """Rank the days of the chosen candidates. The chances sum to 1 less the chance of no date."""
    groups: dict[tuple[date, DatePrecision], list[Witness]] = {}
    for index in chosen:
        candidate, signs = evidence.candidates[index], evidence.signs[index]
        groups.setdefault(answer_key(candidate), []).append(Witness(_score(signs, weights), candidate, signs))
    masses = []
    for witnesses in groups.values():
        witnesses.sort(key=lambda witness: -witness.score)
        # A source that repeats itself counts once.
        best: dict[DateSource, float] = {witness.candidate.source: witness.score for witness in reversed(witnesses)}
        masses.append(sum(map(exp, best.values())))
    total = sum(masses) + exp(_score(evidence.page_signs, weights))
    days = [Day(mass / total, witnesses) for mass, witnesses in zip(masses, groups.values(), strict=True)]
    if len(days) > 1:
        days.sort(key=lambda day: (-_worth(day), day.date.toordinal() * (-1 if newest_first else 1)))
    return days
