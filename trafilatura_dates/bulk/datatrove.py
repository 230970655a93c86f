"""A datatrove pipeline step."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from ..extras import require
from ..options import check_options, read_moment
from .records import UTF8_HTML, Item, Job, date_item

require("datatrove", "The datatrove step")

from datatrove.pipeline.base import PipelineStep  # noqa: E402

__all__ = ["DateExtractor"]


class DateExtractor(PipelineStep):  # type: ignore[misc]
    """Add both dates to each document's metadata. It takes the options of `find_dates`.

    Put it before the extractor, which replaces the HTML with text.
    """

    name = "📅 trafilatura-dates"
    type = "🛢 - EXTRAC"

    def __init__(self, **options: Any) -> None:
        super().__init__()
        check_options(**options)
        self.options = options

    def run(self, data: Iterable[Any], rank: int = 0, world_size: int = 1) -> Iterator[Any]:
        for document in data:
            with self.track_time():
                metadata, crawled = document.metadata, None
                with suppress(TypeError, ValueError):
                    crawled = read_moment("date", metadata.get("date"))
                url = metadata.get("url") if isinstance(metadata.get("url"), str) else None
                item = Item(
                    str(document.id), url, document.text.encode("utf-8", "replace"), UTF8_HTML, fetched_at=crawled
                )
                record = date_item(item, Job(self.options))
                metadata["date_published"], metadata["date_modified"] = (
                    record["original"]["date"],
                    record["modified"]["date"],
                )
                metadata["dates"] = {name: record[name] for name in ("original", "modified", "error")}
            self.stat_update("failed" if record["error"] else "dated" if metadata["date_published"] else "undated")
            yield document
