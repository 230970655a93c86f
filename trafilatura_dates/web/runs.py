"""One run over one WebSocket: inputs come in chunks, and rows go out as they finish."""

from __future__ import annotations

import asyncio
import base64
import json
import time
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from typing import Any

from aiohttp import WSMsgType, web

from ..bulk.inputs.urls import url_item
from ..bulk.lanes import Lanes
from ..bulk.records import Item, Record, empty_record
from ..bulk.runner import Runner
from ..bulk.workers import WorkerDiedError
from .limits import Limits

_EVIDENCE_ROWS = 8
_EVIDENCE_REASONS = 5
_PAGES_AT_ONCE = 2  # uploads are large, and would fill the workers for every other run


class RefusedError(Exception):
    """Its text is sent to the client."""


async def date(runner: Runner, item: Item) -> tuple[Record, dict[str, Any]]:
    """Return the command's record, and the best of its evidence."""
    try:
        record = dict(await asyncio.wrap_future(runner.submit(item)))
    except WorkerDiedError as error:
        record = empty_record(item, runner.job, str(error))
    evidence: dict[str, Any] = {
        side: [
            {**candidate, "reasons": dict(list(candidate["reasons"].items())[:_EVIDENCE_REASONS])}
            for candidate in record.pop(key)[:_EVIDENCE_ROWS]
        ]
        for side, key in (("original", "candidates"), ("modified", "modified_candidates"))
    }
    evidence["summary"] = record.pop("summary")
    return record, evidence


def _items(message: dict[str, Any]) -> list[str] | list[Item]:
    urls, name, data = message.get("urls"), message.get("name"), message.get("data")
    if message["type"] == "urls" and isinstance(urls, list) and all(isinstance(url, str) for url in urls):
        return urls
    if message["type"] == "page" and isinstance(name, str) and isinstance(data, str):
        with suppress(ValueError):
            return [Item(name[:500], content=base64.b64decode(data, validate=True))]
    raise RefusedError('expected {"type": "urls", "urls": [...]}, {"type": "page", "name", "data"}, "end" or "stop"')


class Run:
    def __init__(self, socket: web.WebSocketResponse, runner: Runner, limits: Limits) -> None:
        self._socket, self._runner, self._limits = socket, runner, limits
        self._tasks: set[asyncio.Task[None]] = set()
        self._window = asyncio.Semaphore(limits.window)
        self._lanes = Lanes(limits.active, runner.settings.per_host)
        self._pages = asyncio.Semaphore(_PAGES_AT_ONCE)
        self._taken = self._sent = 0
        self._ended = False

    async def serve(self) -> None:
        """Return when the run is done, stopped, refused or disconnected. No work outlives it."""
        try:
            await self._socket.send_json({"type": "ready", "limits": asdict(self._limits)})
            await self._read()
        except RefusedError as error:
            await self._socket.send_json({"type": "error", "error": str(error)})
        finally:
            self._lanes.close()
            for task in self._tasks:
                task.cancel()

    async def _read(self) -> None:
        while message := await self._receive():
            if message["type"] == "stop":
                await self._socket.send_json({"type": "stopped", "rows": self._sent})
                return
            if message["type"] == "end":
                self._ended = True
                await self._finish_if_done()
                continue
            inputs = _items(message)
            if self._taken + len(inputs) > self._limits.urls_per_run:
                raise RefusedError(f"a run takes at most {self._limits.urls_per_run} URLs")
            for given in inputs:
                await self._start(url_item(given) if isinstance(given, str) else given)

    async def _receive(self) -> dict[str, Any] | None:
        while True:
            try:
                received = await self._socket.receive(self._limits.idle_seconds)
                break
            except asyncio.TimeoutError:
                if not self._tasks:
                    raise RefusedError("the run was idle for too long") from None
        if received.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
            return None
        if len(received.data) > self._limits.message_bytes:
            raise RefusedError(f"a message takes at most {self._limits.message_bytes} bytes")
        with suppress(ValueError, RecursionError):
            if isinstance(message := json.loads(received.data), dict) and "type" in message:
                return message
        raise RefusedError('each message must be a JSON object with a "type"')

    async def _start(self, item: Item) -> None:
        # While this waits the socket is not read, which holds back a client that ignores the window.
        room = self._window if item.content is None else self._pages
        await room.acquire()
        if self._socket.closed:
            raise ConnectionResetError
        if item.content is None:
            self._lanes.add(self._taken, item)
            self._start_waiting()
        else:
            self._spawn(self._taken, item)
        self._taken += 1

    def _start_waiting(self) -> None:
        for index, item in self._lanes.startable():
            self._spawn(index, item)

    def _spawn(self, index: int, item: Item) -> None:
        task = asyncio.create_task(self._work(index, item))
        self._tasks.add(task)
        task.add_done_callback(partial(self._make_room, item))

    def _make_room(self, item: Item, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if item.content is not None:
            self._pages.release()
            return
        self._window.release()
        self._lanes.done(item)
        self._start_waiting()

    async def _work(self, index: int, item: Item) -> None:
        start = time.monotonic()
        record, evidence = await date(self._runner, item)
        seconds = round(time.monotonic() - start, 3)
        with suppress(ConnectionError):
            await self._socket.send_json(
                {"type": "row", "index": index, "seconds": seconds, "record": record, "evidence": evidence}
            )
            self._sent += 1
            await self._finish_if_done()

    async def _finish_if_done(self) -> None:
        if self._ended and self._sent == self._taken:
            await self._socket.send_json({"type": "done", "rows": self._sent})
            await asyncio.shield(self._socket.close())
