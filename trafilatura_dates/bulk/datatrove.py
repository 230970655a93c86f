"""Steps for a datatrove pipeline."""

from __future__ import annotations

from calendar import monthrange
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from typing import Any

from ..columns import BATCH, flat_row, json_record
from ..extras import require
from ..model import Record
from ..options import Moment, check_flag, check_options, read_moment
from ..reading.kinds import kind_of_text
from .inputs.cells import document_item, saved_at
from .records import LOGGER, Job, record_of

require("datatrove", "The datatrove step")

from datatrove.pipeline.base import PipelineStep  # noqa: E402
from datatrove.pipeline.filters.base_filter import BaseFilter  # noqa: E402

__all__ = ["DateExtractor", "DateFilter"]


def _record(document: Any, options: dict[str, Any]) -> Record:
    crawled = None
    with suppress(ValueError):  # other readers than the WARC's may keep anything under this name
        crawled = saved_at(document.metadata.get("date"))
    item = document_item(str(document.id), document.text, document.metadata.get("url"), crawled)
    return record_of(item, Job(options))


class DateExtractor(PipelineStep):  # type: ignore[misc]
    """Add both dates to each document's metadata. It takes the options of `find_dates`.

    Put it before the extractor, which replaces the HTML with text. With `flat`, it writes the keys of
    `as_row()` and `error`, which always have one type, as a Parquet writer needs.
    """

    name = "📅 trafilatura-dates"
    type = "🛢 - EXTRAC"
    flat = False  # for steps that were pickled without it

    def __init__(self, *, flat: bool = False, **options: Any) -> None:
        super().__init__()
        check_options(**options)
        self.flat, self.options = check_flag("flat", flat), options

    def run(self, data: Iterable[Any], rank: int = 0, world_size: int = 1) -> Iterator[Any]:
        for document in data:
            with self.track_time():
                record, metadata = _record(document, self.options), document.metadata
                if self.flat:
                    metadata |= flat_row(record, BATCH)
                else:
                    metadata["date_published"] = record.result.original.date
                    metadata["date_modified"] = record.result.modified.date
                    keys = json_record(record)
                    metadata["dates"] = {name: keys[name] for name in ("original", "modified", "error", "row")}
            self.stat_update("failed" if record.error else "dated" if record.result.original.date else "undated")
            yield document


def _period(stated: str) -> tuple[date, date]:
    """The first and last day of 2019, 2019-06 or 2019-06-08."""
    year, month, day = [*map(int, stated.split("-")), 0, 0][:3]
    return date(year, month or 1, day or 1), date(year, month or 12, day or monthrange(year, month or 12)[1])


class DateFilter(BaseFilter):  # type: ignore[misc]
    """Keep the documents whose publication is firmly dated from `min_date` to `max_date`.

    A firm month or year must lie wholly inside. It uses what a DateExtractor has found, or else dates the HTML.
    """

    name = "📅 Publication date"
    has_warned = False

    def __init__(self, min_date: Moment = None, max_date: Moment = None, exclusion_writer: Any = None) -> None:
        super().__init__(exclusion_writer)
        check_options(min_date=min_date, max_date=max_date)
        first, last = read_moment("min_date", min_date), read_moment("max_date", max_date)
        self.first, self.last = first.date() if first else date.min, last.date() if last else date.max

    def filter(self, doc: Any) -> bool | tuple[bool, str]:
        row = doc.metadata if "published_firm" in doc.metadata else doc.metadata.get("dates", {}).get("row")
        if row is None:
            if kind_of_text(doc.text) != "html":  # extracted text has lost its byline, and would be dated by its story
                if not self.has_warned:
                    LOGGER.warning("DateFilter drops what is not HTML: put a DateExtractor before the text extractor")
                self.has_warned = True
                return False, "not_html"
            row = _record(doc, {}).result.as_row()
        if not (stated := row["published_on"]):
            return False, "out_of_window" if "out_of_bounds" in row["cautions"] else "no_date"
        if not row["published_firm"]:
            return False, "not_firm"
        first, last = _period(stated)
        return (self.first <= first and last <= self.last) or (False, "out_of_window")
