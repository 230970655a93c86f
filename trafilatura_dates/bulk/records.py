"""One input in, one record out."""

from __future__ import annotations

import logging
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from ..explaining.cautions import CAUTIONS
from ..model import DateExtractionResult
from ..options import check_options
from ..pipeline import Page, dates_of, explanation_of
from ..plugin.extraction import main_text
from ..reading.decoding import UnreadableError, to_text, unpack

LOGGER = logging.getLogger("trafilatura_dates")
Record = dict[str, Any]
TEXT_KEYS = ("title", "author", "sitename", "language")  # of trafilatura's document
UTF8_HTML = "text/html; charset=utf-8"  # for text that was encoded here, whatever its <meta> says


@dataclass(frozen=True)
class Item:
    """One input: a document, a URL to fetch, or the reason why it could not be read.

    Content is always bytes, so that a document whose whole text is a URL is never fetched.
    """

    input: str
    url: str | None = None
    content: bytes | None = None
    content_type: str | None = None  # the HTTP header
    fetched_at: datetime | None = None
    error: str | None = None
    scheme_guessed: bool = False
    truncated: bool = False  # the crawler kept only its start

    @property
    def needs_fetching(self) -> bool:
        return self.content is None and self.error is None


@dataclass(frozen=True)
class Skip:
    """Something in a folder or archive that is no page. It gets no row, and is counted under its kind."""

    kind: str


@dataclass(frozen=True)
class Job:
    """What to work out for each input."""

    options: dict[str, Any] = field(default_factory=dict)  # of find_dates
    explain: bool = False
    text: bool = False


def _fields(result: DateExtractionResult) -> Record:
    return {**result.as_dict(), "cautions": list(result.cautions), "row": result.as_row()}


def empty_record(item: Item, job: Job, error: str | None = None) -> Record:
    """Every key, in its place. Users' files hold these, so a new one goes at the end."""
    nothing = DateExtractionResult()
    record: Record = {"input": item.input, "url": item.url, **nothing.as_dict(), "error": error, "cache": None}
    record |= {"candidates": [], "modified_candidates": []} if job.explain else {}
    record |= {"text": None} if job.text else {}
    record |= {"cautions": [], "row": nothing.as_row(), "previous_date": None}
    record |= {"summary": ""} if job.explain else {}
    return record | dict.fromkeys(TEXT_KEYS) if job.text else record


def cautioned(record: Record, name: str) -> Record:
    """Add a caution that only the run can know of. It touches both sides, so neither stays firm."""
    if name in record["cautions"]:
        return record
    cautions = [caution for caution in CAUTIONS if caution == name or caution in record["cautions"]]
    row = record["row"] | {"published_firm": False, "modified_firm": False, "cautions": " ".join(cautions)}
    summary = {"summary": f"{record['summary']} {CAUTIONS[name]}".strip()} if "summary" in record else {}
    return record | {"cautions": cautions, "row": row} | summary


def text_of(item: Item) -> str:
    return to_text(unpack(item.content or b"").data, item.content_type, item.url)


def _findings(item: Item, options: dict[str, Any], job: Job) -> Record:
    content = unpack(item.content or b"")
    if content.truncated and not item.truncated:
        raise UnreadableError("the gzip data is damaged or cut short")
    page, checked = Page(content.data, item.content_type), check_options(**options)
    if job.explain:
        explanation = explanation_of(page, checked)
        found = _fields(explanation.result) | {"summary": explanation.summary}
        found["candidates"] = [candidate.as_dict() for candidate in explanation.candidates]
        found["modified_candidates"] = [candidate.as_dict() for candidate in explanation.modified_candidates]
    else:
        found = _fields(dates_of(page, checked))
    if job.text:
        # The dates above stand: trafilatura's tree loses parts of some broken pages.
        document = main_text(text_of(replace(item, content=content.data)), checked.url)
        found |= {key: getattr(document, key, None) for key in ("text", *TEXT_KEYS)}
    return cautioned(found, "truncated") if item.truncated else found


def date_item(item: Item, job: Job) -> Record:
    """Date a document. Whatever goes wrong is the record's error."""
    if item.error or item.content is None:
        return empty_record(item, job, item.error)
    known = {"url": item.url, "fetched_at": job.options.get("fetched_at") or item.fetched_at}
    options = job.options | {name: value for name, value in known.items() if value}
    record = empty_record(item, job) | {"url": options.get("url")}
    try:
        return record | _findings(item, options, job)
    except UnreadableError as error:
        return cautioned(record, "not_read") | {"error": str(error)}
    except ValueError as error:
        return record | {"error": str(error)}
    except Exception as error:
        LOGGER.exception("could not date %s", item.input)
        return record | {"error": f"internal error: {error!r}"}
