"""From a URL to its record: ask the cache, fetch, date, and remember."""

from __future__ import annotations

import asyncio
from dataclasses import replace
from datetime import datetime, timezone

from ..model import Record
from ..net.fetching import Fetcher
from ..net.protocol import charset_of, media_type_of
from ..net.rules import FetchError, Response, Wanted
from ..options import check_options
from ..reading.sniffing import ARCHIVES, FEEDS, sniff
from .cache.changes import compared
from .cache.entries import Cache, Entry, digest, options_of, question_of
from .cache.fingerprint import date_and_fingerprint
from .cache.stores import Store
from .home_pages import is_home
from .media import is_dated, is_dated_type, may_be_dated
from .records import LOGGER, Item, Job, cautioned, failed, record_of
from .settings import Settings
from .workers import WorkerDiedError, Workers

_VALIDATORS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}


async def _check(response: Response) -> None:
    """Raise unless an answer holds a page or document. A feed goes on, to be refused with what to do."""
    content_type, body = response.checked().content_type or "", response.content
    if not is_dated_type(content_type):
        kind = await asyncio.to_thread(sniff, body)  # a zip's directory may be long
        if kind in ARCHIVES:
            raise FetchError("it is an archive of many pages. To date those, download it and give the file")
        if not (kind in FEEDS or (body and is_dated(kind, response.url.partition("?")[0], content_type))):
            raise FetchError(f"no page or document: {media_type_of(content_type) or 'no content type'}")
    if not body:
        raise FetchError("the response is empty")


def _page(item: Item, response: Response) -> Item:
    hints = {"http_last_modified": response.last_modified, **item.hints} if response.last_modified else item.hints
    fetched_at = item.fetched_at or datetime.now(timezone.utc)
    return Item(item.input, response.url, response.content, response.content_type, fetched_at, hints=hints)


def _validators(response: Response) -> dict[str, str]:
    offered = {asks: response.headers.get(name, "") for name, asks in _VALIDATORS.items()}
    return {name: value for name, value in offered.items() if value and value.isprintable()}


def _body_digest(page: Item) -> str:
    return digest(page.url or "", charset_of(page.content_type), page.content or b"")


def _reused(entry: Entry, page: Item, response: Response) -> Entry | None:
    """The stored result holds for an equal body, unless the header that was a hint to it has changed."""
    if response.status == 304:
        return entry
    validators = _validators(response)
    is_same_hint = validators.get("If-Modified-Since") == entry.validators.get("If-Modified-Since")
    return replace(entry, validators=validators) if is_same_hint and entry.body_digest == _body_digest(page) else None


class Visitor:
    """Lives on one event loop."""

    def __init__(self, settings: Settings, workers: Workers, store: Store | None) -> None:
        self._workers, self._fetcher = workers, Fetcher(settings)
        self._cache = Cache(store, settings.cache_ttl) if store else None

    async def close(self) -> None:
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
        await self._fetcher.close()
        if self._cache:
            self._cache.close()

    async def download(self, item: Item, limit: int) -> Item:
        """Fetch a list of other pages, whatever its type. The item comes back with its content or its error."""
        try:
            async with self._fetcher.fetch(item.url or "", Wanted(limit), item.scheme_guessed) as response:
                return Item(item.input, response.url, response.checked().content, response.content_type)
        except FetchError as error:
            return replace(item, error=str(error))

    async def visit(self, item: Item, job: Job, run: str) -> Record:
        try:
            record = await self._visit(item, job, url := item.url or "", run)
            sent_home = not record.error and is_home(record.url or "") and not is_home(url)
            return cautioned(record, "redirected_home") if sent_home else record
        except (FetchError, WorkerDiedError) as error:
            return failed(item, error)
        except Exception as error:
            LOGGER.exception("could not fetch %s", item.input)
            return failed(item, f"internal error: {error!r}")

    async def _visit(self, item: Item, job: Job, url: str, run: str) -> Record:
        known = await self._cache.get(url) if self._cache else None
        cache = self._cache if self._cache and self._cache.works else None
        question = question_of(job, item) if cache else ""
        # An entry for other options still tells whether the text has changed, but its result is of no use.
        reusable = known if known and known.question == question else None
        validators = {reusable.url: reusable.validators} if reusable and reusable.validators else {}
        async with self._fetcher.fetch(url, Wanted(of_type=may_be_dated), item.scheme_guessed, validators) as response:
            if not (response.status == 304 and response.url in validators):
                await _check(response)
            page = _page(item, response)
            if cache is None:
                return await asyncio.wrap_future(self._workers.submit(record_of, page, job))
            entry = _reused(reusable, page, response) if reusable else None
            if entry is None:
                record, text = await asyncio.wrap_future(self._workers.submit(date_and_fingerprint, page, job))
                entry = Entry(
                    question=question,
                    url=page.url or "",
                    validators=_validators(response),
                    body_digest=_body_digest(page),
                    text_digest=text.text,
                    notes_digest=text.notes,
                    result=record,
                    options=options_of(job, item),
                )
        if entry.result.error:
            return entry.result
        entry = compared(entry, known, run)
        await cache.put(url, entry)
        result = replace(entry.result.result, fetched_at=check_options(**job.options).fetched_at or page.fetched_at)
        record = replace(entry.result, input=item.input, result=result)
        record = replace(record, cache=entry.state, previous_date=entry.previous_date)
        return cautioned(record, "date_changed") if entry.previous_date else record
