"""The one runner behind the command, the web app and `date_many`."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from contextlib import closing
from dataclasses import replace
from queue import SimpleQueue
from typing import TYPE_CHECKING

from ..extras import require
from .lanes import Lanes
from .records import Item, Job, Record, date_item, empty_record
from .settings import Settings
from .spool import Spool
from .workers import WorkerDiedError, Workers

if TYPE_CHECKING:
    from .visits import Visitor

_URLS_AT_ONCE = 2000  # most of them wait for their host, which is cheap
_INPUTS_AHEAD = 1_000_000  # of a URL that has no row yet; they wait on disk
_DOCUMENTS_AHEAD = 8  # for each worker
_WARM_UP = Item("", content=b"<title>A page</title><h1>A page</h1><p>Published 8 March 2021</p>")


class Runner:
    def __init__(self, job: Job, settings: Settings) -> None:
        self.job, self.settings = job, settings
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
            from .cache.stores import open_store
            from .visits import Visitor

            store = open_store(self.settings.cache)

            async def make_visitor() -> Visitor:
                return Visitor(self.job, self.settings, self._workers, store)

            loop = asyncio.new_event_loop()
            thread = threading.Thread(target=loop.run_forever, daemon=True)
            thread.start()
            self._network = loop, thread, asyncio.run_coroutine_threadsafe(make_visitor(), loop).result()
        return self._network

    def submit(self, item: Item, run: str = "") -> Future[Record]:
        """Start on one item. Cancelling the future cancels the work. It may raise WorkerDiedError."""
        if not item.needs_fetching:
            return self._workers.submit(date_item, item, self.job)
        loop, _, visitor = self.start_fetching()
        return asyncio.run_coroutine_threadsafe(visitor.visit(item, run), loop)

    def run(self, items: Iterable[Item], run: str = "") -> Iterator[Record]:
        """Yield one record for each item, in their order. A slow host holds up its rows, but no other work.

        `run` names a run that can be resumed, so that the cache tells it the same each time.
        """
        finished: SimpleQueue[tuple[int, Item, bool, Future[Record]]] = SimpleQueue()
        unread, taken, documents = iter(items), 0, 0
        most_documents = _DOCUMENTS_AHEAD * self.settings.workers
        most_urls = max(_URLS_AT_ONCE, 2 * self.settings.concurrency)

        def start(index: int, item: Item) -> None:
            label, fetched = replace(item, content=None), item.needs_fetching
            self.submit(item, run).add_done_callback(lambda future: finished.put((index, label, fetched, future)))

        with closing(Lanes(most_urls, self.settings.per_host)) as lanes, closing(Spool()) as spool:
            while True:
                ahead = taken - spool.given
                has_room = documents < most_documents and not lanes.full
                has_room &= ahead < (_INPUTS_AHEAD if lanes.busy else most_documents)
                if has_room and finished.empty() and (item := next(unread, None)):
                    if item.needs_fetching:
                        lanes.add(taken, item)
                    elif self.settings.workers == 1 and not ahead:
                        spool.put(taken, date_item(item, self.job))
                    else:
                        documents += 1
                        start(taken, item)
                    taken += 1
                elif ahead:
                    index, item, fetched, future = finished.get()
                    spool.put(index, self._record(item, future))
                    if fetched:
                        lanes.done(item)
                    else:
                        documents -= 1
                else:
                    return
                for index, item in lanes.startable():
                    start(index, item)
                yield from spool.in_order()

    def _record(self, item: Item, future: Future[Record]) -> Record:
        try:
            return future.result()
        except WorkerDiedError as error:
            return empty_record(item, self.job, str(error))
