"""Turn the ranker's chance for a publication day into a calibrated one.

An answer is right if the ranker chose the page's own date, and that date is the true one.
Each of the two has a logistic curve, fitted on real pages that the ranker had not seen.
"""

from __future__ import annotations

from datetime import datetime
from math import exp, log

from ..model import DateRole, DateSource
from .decision import Ranking
from .scoring import Weights

CLAIM = "claim:"  # starts the names of the second curve's inputs
_MOST_SURE = 0.9999
_DECLARED = (DateSource.URL, DateSource.META, DateSource.JSON_LD, DateSource.SCRIPT)
_OTHER_THINGS = frozenset(("label:released:adjacent", "path:home", "path:listing", "path:index", "path:shop"))


def _is_another_day_in_utc(value: datetime) -> bool:
    offset = value.utcoffset()
    return offset is not None and not 0 <= value.hour + value.minute / 60 - offset.total_seconds() / 3600 < 24


def doubts(ranking: Ranking) -> dict[str, float]:
    """The inputs of both curves, by name."""
    best = ranking.days[0]
    chance = min(max(best.chance, 1 - _MOST_SURE), _MOST_SURE)
    day, witnesses = best.date, [witness.candidate for witness in best.witnesses]
    inputs = {"odds": log(chance / (1 - chance)), f"table:{ranking.table}": 1.0, f"{CLAIM}base": 1.0}
    if not _OTHER_THINGS.isdisjoint((*best.witnesses[0].signs, *ranking.evidence.page_signs)):
        inputs["unlikely-page"] = 1.0
    if all(c.role is DateRole.MODIFIED for c in witnesses):
        inputs["borrowed"] = 1.0
    gaps = [(c.day - day).days for c in ranking.evidence.candidates if c.role is DateRole.MODIFIED]
    if gaps:
        inputs[f"{CLAIM}modified-" + ("same-day" if not any(gaps) else "later" if max(gaps) > 30 else "soon")] = 1.0
    if any("localised" in c.stamp.doubts or "moved" in c.stamp.doubts for c in witnesses):
        inputs[f"{CLAIM}zone-corrected"] = 1.0
    if any(_is_another_day_in_utc(c.stamp.value) for c in witnesses):
        inputs[f"{CLAIM}another-day-in-utc"] = 1.0
    sources = {c.source for c in witnesses}
    if len(sources) == 1:
        inputs[f"{CLAIM}one-source:" + ("declared" if witnesses[0].source in _DECLARED else "shown")] = 1.0
    if DateSource.URL in sources and len(sources) > 1:
        inputs[f"{CLAIM}url-agrees"] = 1.0
    if not sources.issubset(_DECLARED):
        inputs[f"{CLAIM}shown"] = 1.0
    if any(rival.witnesses[0].candidate.source in _DECLARED and rival.chance > 0.002 for rival in ranking.days[1:3]):
        inputs[f"{CLAIM}declared-rival"] = 1.0
    return inputs


def calibrated(ranking: Ranking, weights: Weights) -> float:
    odds = [0.0, 0.0]
    for name, value in doubts(ranking).items():
        odds[name.startswith(CLAIM)] += weights.get(name, 0.0) * value
    return 1 / (1 + exp(-odds[0])) / (1 + exp(-odds[1]))
