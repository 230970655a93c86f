"""A record's candidates, arranged for a person to read."""

from __future__ import annotations

import asyncio
from itertools import groupby
from typing import Any

from ..bulk.records import Item, Job, Record, empty_record
from ..bulk.runner import Runner
from ..bulk.workers import WorkerDiedError
from ..explaining.cautions import CAUTIONS

_BEST_CANDIDATES, _BEST_REASONS, _MOST_WITNESSES = 8, 5, 5
_STATED_LENGTH = {"year": 4, "month": 7}


def _stated(candidate: Record) -> str:
    return str(candidate["value"])[: _STATED_LENGTH.get(candidate["precision"], 10)]


def _days(candidates: list[Record]) -> list[Record]:
    """Each day once, from the best down, with its witnesses and why it won or lost."""
    days = []
    for day, alike in groupby(candidates, _stated):
        witnesses = list(alike)
        quotes = list(dict.fromkeys((witness["where"], witness["context"]) for witness in witnesses))
        best = {key: witnesses[0][key] for key in ("why", "confidence", "score", "reasons")}
        days.append({"date": day, "quotes": quotes[:_MOST_WITNESSES], "more": len(quotes[_MOST_WITNESSES:]), **best})
    return days


async def date(runner: Runner, item: Item, job: Job) -> tuple[Record, dict[str, Any]]:
    """Return the command's record, and its evidence."""
    try:
        record = dict(await asyncio.wrap_future(runner.submit(item, job=job)))
    except WorkerDiedError as error:
        record = empty_record(item, job, str(error))
    sides = {"original": record.pop("candidates"), "modified": record.pop("modified_candidates")}
    evidence: dict[str, Any] = {
        side: [
            {**candidate, "reasons": dict(list(candidate["reasons"].items())[:_BEST_REASONS])}
            for candidate in candidates[:_BEST_CANDIDATES]
        ]
        for side, candidates in sides.items()
    }
    return record, evidence | {
        "summary": record.pop("summary"),
        "cautions": [CAUTIONS[name] for name in record["cautions"]],
        "days": {side: _days(candidates) for side, candidates in sides.items()},
    }
