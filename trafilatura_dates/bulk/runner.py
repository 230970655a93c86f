"""The one runner behind the command, the web app and `date_many`."""

from __future__ import annotations

import asyncio
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from dataclasses import replace
from typing import TYPE_CHECKING

from ..extras import require
from .records import Item, Job, Record, date_item, empty_record
from .settings import Settings
from .workers import WorkerDiedError, Workers

if TYPE_CHECKING:
    from .visits import Visitor

# URLs wait cheaply, and a list sorted by host needs many in view to keep other hosts busy.
_URLS_AHEAD = 2000
_DOCUMENTS_AHEAD = 8  # for each worker
_WARM_UP = Item("", content=b"<title>A page</title><h1>A page</h1><p>Published 8 March 2021</p>")


class Runner:
    def __init__(self, job: Job, settings: Settings) -> None:
        self.job, self._settings = job, settings
        self._workers = Workers(settings.workers)
        self._network: tuple[asyncio.AbstractEventLoop, threading.Thread, Visitor] | None = None

    def __enter__(self) -> Runner:
        return self

    def __exit__(self, *_: object) -> None:
        if self._network:
            loop, thread, visitor = self._network
            asyncio.run_coroutine_threadsafe(visitor.close(), loop).result()
            loop.call_soon_threadsafe(loop.stop)
            thread.join()
            loop.close()
        self._workers.close()

    def start_fetching(self) -> tuple[asyncio.AbstractEventLoop, threading.Thread, Visitor]:
        """Fetching runs on a loop of its own, so callers need none and may have one."""
        if self._network is None:
            require("bulk", "Fetching URLs")
            self._workers.warm_up(date_item, _WARM_UP, self.job)
            from .stores import open_store
            from .visits import Visitor

            store = open_store(self._settings.cache)

            async def make_visitor() -> Visitor:
                return Visitor(self.job, self._settings, self._workers, store)

            loop = asyncio.new_event_loop()
            thread = threading.Thread(target=loop.run_forever, daemon=True)
            thread.start()
            self._network = loop, thread, asyncio.run_coroutine_threadsafe(make_visitor(), loop).result()
        return self._network

    def submit(self, item: Item) -> Future[Record]:
        """Start on one item. Cancelling the future cancels the work. It may raise WorkerDiedError."""
        if not item.needs_fetching:
            return self._workers.submit(date_item, item, self.job)
        loop, _, visitor = self.start_fetching()
        return asyncio.run_coroutine_threadsafe(visitor.visit(item), loop)

    def run(self, items: Iterable[Item]) -> Iterator[Record]:
        """Yield one record for each item, in their order, reading only a bounded way ahead."""
        pending: deque[tuple[Item, bool, Future[Record]]] = deque()
        documents = 0

        def finish_first() -> Record:
            nonlocal documents
            item, is_document, future = pending.popleft()
            documents -= is_document
            try:
                return future.result()
            except WorkerDiedError as error:
                return empty_record(item, self.job, str(error))

        for item in items:
            if self._settings.workers == 1 and not (pending or item.needs_fetching):
                yield date_item(item, self.job)
                continue
            pending.append((replace(item, content=None), item.content is not None, self.submit(item)))
            documents += item.content is not None
            while pending and (
                pending[0][2].done()
                or len(pending) > _URLS_AHEAD
                or documents > _DOCUMENTS_AHEAD * self._settings.workers
            ):
                yield finish_first()
        while pending:
            yield finish_first()
