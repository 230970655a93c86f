"""One input in, one record out."""

from __future__ import annotations

import logging
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from ..explaining.cautions import CAUTIONS
from ..model import DateExtractionResult
from ..options import check_options
from ..pipeline import Page, dates_of, explanation_of
from ..plugin.extraction import main_text
from ..reading import unwrap
from ..reading.decoding import UnreadableError, to_text
from ..reading.kinds import container_of, kind_of_text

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
    hints: Mapping[str, str] = field(default_factory=dict)  # from its feed, sitemap or headers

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


def _page_of(item: Item) -> Page:
    page = unwrap(Page(item.content or b"", item.content_type, saved_at=item.fetched_at, truncated=item.truncated))
    if page.truncated and not item.truncated and not page.is_html:
        raise UnreadableError("the gzip data is damaged or cut short")
    return page


def markup_of(item: Item) -> str | None:
    """The text of a web page, or None for any other document."""
    page = _page_of(item)
    assert isinstance(page.content, bytes)
    text = "" if container_of(page.content) else to_text(page.content, page.content_type, item.url)
    return text if text and (page.is_html or kind_of_text(text) == "html") else None


def _findings(item: Item, options: dict[str, Any], job: Job) -> Record:
    page, checked = _page_of(item), check_options(**options)
    if job.explain:
        explanation = explanation_of(page, checked)
        found = _fields(explanation.result) | {"summary": explanation.summary}
        found["candidates"] = [candidate.as_dict() for candidate in explanation.candidates]
        found["modified_candidates"] = [candidate.as_dict() for candidate in explanation.modified_candidates]
    else:
        found = _fields(dates_of(page, checked))
    found["url"] = checked.url or next(iter(page.other_urls), None)  # a saved page knows its own
    if job.text:
        # The dates above stand: trafilatura's tree loses parts of some broken pages.
        document = main_text(markup, found["url"]) if (markup := markup_of(item)) else None
        found |= {key: getattr(document, key, None) for key in ("text", *TEXT_KEYS)}
    return found


def date_item(item: Item, job: Job) -> Record:
    """Date a document. Whatever goes wrong is the record's error."""
    if item.error or item.content is None:
        return empty_record(item, job, item.error)
    known = {"url": item.url, "hints": {**item.hints, **(job.options.get("hints") or {})}}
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
