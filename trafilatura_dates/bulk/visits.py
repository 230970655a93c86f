"""From a URL to its record: ask the cache, fetch, date, and remember."""

from __future__ import annotations

import asyncio
from dataclasses import replace
from datetime import datetime, timezone

from ..net.failures import FetchError
from ..net.fetching import Fetcher
from ..net.protocol import content_type_of
from ..net.transport import Response
from .cache.changes import compared
from .cache.entries import Cache, Entry, digest, options_of, question_of
from .cache.fingerprint import date_and_fingerprint
from .cache.stores import Store
from .home_pages import is_home
from .media import is_page, size_limit
from .records import LOGGER, Item, Job, Record, cautioned, date_item, empty_record
from .settings import Settings
from .workers import WorkerDiedError, Workers

_VALIDATORS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}


def _page(item: Item, response: Response) -> Item:
    content_type = response.headers.get("Content-Type", "")
    if response.status != 304:
        if not is_page(content_type, response.body):
            raise FetchError(f"not HTML: {content_type_of(content_type).media_type or 'no content type'}")
        if not response.body:
            raise FetchError("the response is empty")
    return Item(
        item.input, str(response.url), response.body, content_type, item.fetched_at or datetime.now(timezone.utc)
    )


class Visitor:
    """Lives on one event loop."""

    def __init__(self, job: Job, settings: Settings, workers: Workers, store: Store | None) -> None:
        self._job, self._workers = job, workers
        self._fetcher = Fetcher(settings)
        self._cache = Cache(store, settings.cache_ttl) if store else None
        self._question = question_of(job) if store else ""
        self._options = options_of(job)

    async def close(self) -> None:
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
        await self._fetcher.close()
        if self._cache:
            self._cache.close()

    async def visit(self, item: Item, run: str) -> Record:
        try:
            record = await self._visit(item, url := item.url or "", run)
            sent_home = not record["error"] and is_home(record["url"]) and not is_home(url)
            return cautioned(record, "redirected_home") if sent_home else record
        except (FetchError, WorkerDiedError) as error:
            return empty_record(item, self._job, str(error))
        except Exception as error:
            LOGGER.exception("could not fetch %s", item.input)
            return empty_record(item, self._job, f"internal error: {error!r}")

    async def _visit(self, item: Item, url: str, run: str) -> Record:
        known = await self._cache.get(url) if self._cache else None
        cache = self._cache if self._cache and self._cache.works else None
        # An entry for other options still tells whether the text has changed, but its result is of no use.
        reusable = known if known and known.question == self._question else None
        validators = {reusable.url: reusable.validators} if reusable and reusable.validators else {}
        async with self._fetcher.fetch(url, size_limit, item.scheme_guessed, validators) as response:
            page = _page(item, response)
            if cache is None:
                return await asyncio.wrap_future(self._workers.submit(date_item, page, self._job))
            entry = await self._entry(page, response, reusable)
        if entry.result["error"]:
            return entry.result
        entry = compared(entry, known, run)
        await cache.put(url, entry)
        record = entry.result | {"input": item.input, "cache": entry.state, "previous_date": entry.previous_date}
        return cautioned(record, "date_changed") if entry.previous_date else record

    async def _entry(self, page: Item, response: Response, reusable: Entry | None) -> Entry:
        if reusable and response.status == 304:
            return reusable
        offered = {asks: response.headers.get(name, "") for name, asks in _VALIDATORS.items()}
        validators = {name: value for name, value in offered.items() if value and value.isprintable()}
        body_digest = digest(str(response.url), content_type_of(page.content_type).charset or "", response.body)
        if reusable and reusable.body_digest == body_digest:
            return replace(reusable, validators=validators)
        record, text = await asyncio.wrap_future(self._workers.submit(date_and_fingerprint, page, self._job))
        return Entry(
            self._question, str(response.url), validators, body_digest, text.text, record, text.notes, self._options
        )
