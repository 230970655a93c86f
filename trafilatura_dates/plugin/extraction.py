"""Main text, metadata and both dates from one parse."""

from __future__ import annotations

import inspect
from copy import copy
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ..api import NOT_READ, HtmlObject, load
from ..model import DateExtractionResult
from ..options import check_flag, check_options
from ..pipeline import dates_of
from ..reading.decoding import UnreadableError, check_size, to_text, unpack
from .hooks import CONFIDENCE_FLOOR, EXCHANGE, LOGGER, MARKER_KEY, Exchange
from .settings import date_settings
from .switches import set_date_params

if TYPE_CHECKING:
    from trafilatura.settings import Document

_DATE_OPTIONS = {*inspect.signature(check_options).parameters, "original_date"} - {"url"}


@dataclass(frozen=True)
class Extraction:
    document: Document | None  # None where trafilatura gives none
    dates: DateExtractionResult


def _run_trafilatura(tree: Any, url: str | None, options: dict[str, Any], exchange: Exchange) -> Document | None:
    import trafilatura

    params = set_date_params()
    if extractor := options.get("options"):
        options["options"] = extractor = copy(extractor)
        extractor.date_params, extractor.with_metadata = params, True
    options |= {"url": url, "with_metadata": True, "date_extraction_params": params}
    token = EXCHANGE.set(exchange)
    try:
        if (extractor.format if extractor else options.get("output_format", "python")) == "python":
            document: Any = trafilatura.bare_extraction(tree, **options)
            return document  # type: ignore[no-any-return]
        text = trafilatura.extract(tree, **options)
    finally:
        EXCHANGE.reset(token)
    if text is None:
        return None
    exchange.document.text = text
    return exchange.document  # type: ignore[no-any-return]


def extract(htmlobject: HtmlObject, *, url: str | None = None, **options: Any) -> Extraction:
    """Return trafilatura's document and both dates.

    The options of `find_date` go to the date search, and all others to trafilatura.
    `document.date` is what the plugin gives: one side, and none below the confidence floor.
    """
    import trafilatura

    if settingsfile := options.pop("settingsfile", None):
        options["config"] = trafilatura.settings.use_config(settingsfile)
    config = options.get("config") or getattr(options.get("options"), "config", None)
    search = {**(date_settings(config) if config else {}), **(options.pop("date_extraction_params", None) or {})}
    search |= {name: options.pop(name) for name in _DATE_OPTIONS & options.keys()}
    if (marker := search.pop(MARKER_KEY, None)) and search.get("max_date") == marker.defaults.get("max_date"):
        search.pop("max_date", None)
    original = check_flag("original_date", search.pop("original_date", True))
    floor = search.get("min_confidence", CONFIDENCE_FLOOR)
    search = {name: value for name, value in search.items() if name not in ("url", "verbose")}
    page, checked = load(htmlobject, check_options(url=url, **search))
    content: Any = page.content
    if isinstance(content, str):
        check_size(content)
    elif isinstance(content, bytes):
        content = to_text(unpack(content).data, page.content_type, checked.url)
    tree = trafilatura.load_html(content)
    try:
        dates = dates_of(page if tree is None else page._replace(content=tree), checked)
    except UnreadableError:
        dates = NOT_READ
    except Exception:
        LOGGER.exception("no date for %s: the search failed", url or "a document")
        dates = DateExtractionResult()
    if tree is None:
        return Extraction(None, dates)
    side = dates.original if original else dates.modified
    exchange = Exchange(side.date if side.confidence >= floor else None)
    return Extraction(_run_trafilatura(tree, checked.url, options, exchange), dates)
