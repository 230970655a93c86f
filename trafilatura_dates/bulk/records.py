"""One input in, one record out."""

from __future__ import annotations

import logging
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from ..api import explain, find_dates
from ..model import DateExtractionResult
from ..page.decoding import decompress, to_utf8
from ..plugin.extraction import extract

LOGGER = logging.getLogger("trafilatura_dates")
Record = dict[str, Any]


@dataclass(frozen=True)
class Item:
    """One input: a document, a URL to fetch, or the reason why it could not be read.

    Content is always bytes, so that a document whose whole text is a URL is never fetched.
    """

    input: str
    url: str | None = None
    content: bytes | None = None
    charset: str | None = None
    fetched_at: datetime | None = None
    error: str | None = None
    scheme_guessed: bool = False

    @property
    def needs_fetching(self) -> bool:
        return self.content is None and self.error is None


@dataclass(frozen=True)
class Job:
    """What to work out for each input."""

    options: dict[str, Any] = field(default_factory=dict)  # of find_dates
    explain: bool = False
    text: bool = False


def empty_record(item: Item, job: Job, error: str | None = None) -> Record:
    record: Record = {"input": item.input, "url": item.url, **DateExtractionResult().as_dict()}
    record |= {"error": error, "cache": None}
    if job.explain:
        record |= {"candidates": [], "modified_candidates": []}
    return record | {"text": None} if job.text else record


def _findings(content: bytes, options: dict[str, Any], job: Job) -> Record:
    found: Record
    if job.explain:
        explanation = explain(content, **options)
        found = {**explanation.result.as_dict()}
        found["candidates"] = [candidate.as_dict() for candidate in explanation.candidates]
        found["modified_candidates"] = [candidate.as_dict() for candidate in explanation.modified_candidates]
    else:
        found = {**find_dates(content, **options).as_dict()}
    if job.text:
        # The dates above stand: trafilatura's tree loses parts of some broken pages.
        document = extract(content, **options).document
        found["text"] = document.text if document else None
    return found


def date_item(item: Item, job: Job) -> Record:
    """Date a document. Whatever goes wrong is the record's error."""
    if item.error or item.content is None:
        return empty_record(item, job, item.error)
    known = {"url": item.url, "fetched_at": job.options.get("fetched_at") or item.fetched_at}
    options = job.options | {name: value for name, value in known.items() if value}
    record = empty_record(item, job) | {"url": options.get("url")}
    try:
        return record | _findings(to_utf8(decompress(item.content, strict=True), item.charset), options, job)
    except ValueError as error:
        return record | {"error": str(error)}
    except Exception as error:
        LOGGER.exception("could not date %s", item.input)
        return record | {"error": f"internal error: {error!r}"}
