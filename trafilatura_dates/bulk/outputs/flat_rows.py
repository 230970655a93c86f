"""Records as the rows of a table, where each column has one type and no cell is null."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ...model import DateExtractionResult
from ..records import TEXT_KEYS, Job, Record

DATE_COLUMNS: dict[str, type] = {name: type(cell) for name, cell in DateExtractionResult().as_row().items()}
DATE_COLUMNS["error"] = str
DAY_COLUMNS = ("published_on", "modified_on", "previous_date")


def flat_columns(job: Job, beside_own: bool) -> dict[str, type]:
    """Beside a table's own columns, the input needs no naming."""
    asked = dict.fromkeys([*["summary"] * job.explain, *["text", *TEXT_KEYS] * job.text], str)
    if beside_own:
        return DATE_COLUMNS | asked
    return {"input": str, "url": str, **DATE_COLUMNS, "cache": str, "previous_date": str, **asked}


def flat_row(record: Record, names: Iterable[str]) -> dict[str, Any]:
    cells = record | record["row"]
    return {name: "" if cells[name] is None else cells[name] for name in names}
