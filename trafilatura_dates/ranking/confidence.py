"""Turn the ranker's chance for a publication day into a calibrated one.

The ranker is fitted on generated pages too, and cannot know how often a page's own claim is wrong.
This second step is fitted on real pages alone, on answers from rankers that had not seen them.
"""

from __future__ import annotations

from math import exp, log

from ..model import DateRole, DateSource
from .decision import Ranking
from .scoring import Weights

_MOST_SURE = 0.999
_DECLARED = (DateSource.URL, DateSource.META, DateSource.JSON_LD, DateSource.SCRIPT)


def doubts(ranking: Ranking) -> dict[str, float]:
    """The inputs of the calibration, by name."""
    best = ranking.days[0]
    chance = min(max(best.chance, 1 - _MOST_SURE), _MOST_SURE)
    day, witnesses = best.date, [witness.candidate for witness in best.witnesses]
    odds = log(chance / (1 - chance))
    inputs = {"odds": odds, "odds-above-90%": max(0.0, odds - 2.2), f"after:{ranking.table}": 1.0}
    gaps = [(c.day - day).days for c in ranking.evidence.candidates if c.role is DateRole.MODIFIED]
    if any(gaps):
        inputs["modified-later" if max(gaps) > 30 else "modified-soon"] = 1.0
    elif gaps:
        inputs["modified-same-day"] = 1.0
    if any("localised" in c.stamp.doubts or "moved" in c.stamp.doubts for c in witnesses):
        inputs["zone-corrected"] = 1.0
    if len({c.source for c in witnesses}) == 1:
        inputs["one-source:declared" if witnesses[0].source in _DECLARED else "one-source:shown"] = 1.0
    if any(rival.witnesses[0].candidate.source in _DECLARED and rival.chance > 0.002 for rival in ranking.days[1:3]):
        inputs["declared-rival"] = 1.0
    return inputs


def calibrated(ranking: Ranking, weights: Weights) -> float:
    odds = sum(weights.get(name, 0.0) * value for name, value in doubts(ranking).items())
    return 1 / (1 + exp(-odds))
