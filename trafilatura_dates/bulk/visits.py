"""From a URL to its record: ask the cache, fetch, date, and remember."""

from __future__ import annotations

import asyncio
from dataclasses import replace
from datetime import datetime, timezone

from ..download import charset_of
from .cache import Cache, Entry, digest, question_of
from .fetching import Fetcher
from .fingerprint import date_and_fingerprint
from .records import LOGGER, Item, Job, Record, date_item, empty_record
from .settings import Settings
from .stores import Store
from .transport import FetchError, Response
from .workers import WorkerDiedError, Workers

_VALIDATORS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}


class Visitor:
    """Lives on one event loop."""

    def __init__(self, job: Job, settings: Settings, workers: Workers, store: Store | None) -> None:
        self._job, self._workers = job, workers
        self._fetcher = Fetcher(settings)
        self._cache = Cache(store, settings.cache_ttl) if store else None
        self._question = question_of(job) if store else ""

    async def close(self) -> None:
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
        await self._fetcher.close()
        if self._cache:
            self._cache.close()

    async def visit(self, item: Item) -> Record:
        try:
            return await self._visit(item, item.url or "")
        except (FetchError, WorkerDiedError) as error:
            return empty_record(item, self._job, str(error))
        except Exception as error:
            LOGGER.exception("could not fetch %s", item.input)
            return empty_record(item, self._job, f"internal error: {error!r}")

    async def _visit(self, item: Item, url: str) -> Record:
        known = await self._cache.get(url) if self._cache else None
        cache = self._cache if self._cache and self._cache.works else None
        # An entry for other options still tells whether the text has changed, but its result is of no use.
        reusable = known if known and known.question == self._question else None
        validators = {reusable.url: reusable.validators} if reusable and reusable.validators else {}
        async with self._fetcher.page(url, item.scheme_guessed, validators) as response:
            charset = charset_of(response.headers.get("Content-Type", ""))
            page = Item(item.input, str(response.url), response.body, charset, datetime.now(timezone.utc))
            if cache is None:
                return await asyncio.wrap_future(self._workers.submit(date_item, page, self._job))
            entry = await self._entry(page, response, reusable)
        if entry.result["error"]:
            return entry.result
        await cache.put(url, entry)
        state = "new" if known is None else "unchanged" if known.text_digest == entry.text_digest else "changed"
        return entry.result | {"input": item.input, "cache": state}

    async def _entry(self, page: Item, response: Response, reusable: Entry | None) -> Entry:
        if reusable and response.status == 304:
            return reusable
        offered = {asks: response.headers.get(name, "") for name, asks in _VALIDATORS.items()}
        validators = {name: value for name, value in offered.items() if value and value.isprintable()}
        body_digest = digest(str(response.url), page.charset or "", response.body)
        if reusable and reusable.body_digest == body_digest:
            return replace(reusable, validators=validators)
        record, text_digest = await asyncio.wrap_future(self._workers.submit(date_and_fingerprint, page, self._job))
        return Entry(self._question, str(response.url), validators, body_digest, text_digest, record)
