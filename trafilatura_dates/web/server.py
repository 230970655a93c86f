"""The routes."""

from __future__ import annotations

import asyncio
import json
import re
import threading
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from pathlib import Path
from typing import Any

from aiohttp import WSCloseCode, web
from aiohttp.typedefs import Handler

from ..bulk.inputs.columns import Wishes
from ..bulk.inputs.subscriptions import MOST_BYTES, links_in, listed_items
from ..bulk.inputs.urls import url_item
from ..bulk.media import is_dated_type
from ..bulk.records import Item
from ..bulk.runner import Runner
from ..bulk.workers import WorkerDiedError
from ..extras import MissingExtraError
from ..model import DateExtractionResult
from ..net.protocol import media_type_of
from ..reading.kinds import container_of
from ..reading.packing import codec_of
from ..version import __version__
from .asking import fields_of_query, ignored_in, item_of, job_of, wants_summary, with_time_of_saving
from .evidence import date
from .guard import add_headers, refusal, same_origin_only
from .limits import Limits, over_limit
from .runs import Run
from .uploads import entries_of, read_list, use_of_upload

_STATIC = Path(__file__).with_name("static")
_JSON_OBJECT = re.compile(rb'(?:\xef\xbb\xbf)?\s*(?:\{\s*["}]|$)')  # or nothing, where the query says it all

Route = Callable[[web.Request, bytes], Awaitable[Any]]


def _json_object(body: bytes) -> dict[str, Any] | None:
    with suppress(ValueError, RecursionError):
        return fields if isinstance(fields := json.loads(body), dict) else None
    return None


class Server:
    def __init__(self, runner: Runner, limits: Limits) -> None:
        self._runner, self._limits = runner, limits
        self._sockets: set[web.WebSocketResponse] = set()
        self._api_calls = 0

    def app(self, bound_to: str, host_names: Collection[str]) -> web.Application:
        middlewares = [same_origin_only(bound_to, [name.lower() for name in host_names])]
        largest = max(self._limits.upload_bytes, self._limits.message_bytes)
        app = web.Application(middlewares=middlewares, client_max_size=largest + 1)
        app.router.add_get("/", self._page)
        app.router.add_get("/columns.js", self._columns)
        app.router.add_get("/healthz", self._health)
        app.router.add_post("/api/dates", self._limited(self._dates))
        app.router.add_post("/page/read", self._limited(self._read))
        app.router.add_post("/page/document", self._limited(self._document))
        app.router.add_get("/ws", self._run)
        app.router.add_static("/static", _STATIC)
        app.on_response_prepare.append(add_headers)
        app.on_shutdown.append(self._close_runs)
        return app

    def _limited(self, route: Route) -> Handler:
        async def limited(request: web.Request) -> web.StreamResponse:
            if self._api_calls >= self._limits.api_calls:
                return refusal(429, f"the server is busy with {self._limits.api_calls} calls: try again soon")
            self._api_calls += 1
            try:
                body = await asyncio.wait_for(request.read(), self._limits.idle_seconds)
                if len(body) > self._limits.upload_bytes and not body.startswith(b"{"):
                    raise web.HTTPRequestEntityTooLarge(self._limits.upload_bytes, len(body))
                answer = await route(request, body)
                return answer if isinstance(answer, web.Response) else web.json_response(answer)
            except web.HTTPRequestEntityTooLarge:
                return refusal(413, over_limit("the file", self._limits.upload_bytes))
            except asyncio.TimeoutError:
                return refusal(408, "the request's body took too long")
            except (ValueError, MissingExtraError, WorkerDiedError) as error:
                return refusal(400, str(error))
            finally:
                self._api_calls -= 1

        return limited

    async def _page(self, _request: web.Request) -> web.StreamResponse:
        return web.FileResponse(_STATIC / "index.html")

    async def _columns(self, _request: web.Request) -> web.StreamResponse:
        """The page writes its downloads itself, with the columns of a row as Python has them."""
        script = f"export const EMPTY_ROW = {json.dumps(DateExtractionResult().as_row())};"
        return web.Response(text=script, content_type="text/javascript")

    async def _health(self, _request: web.Request) -> web.StreamResponse:
        return web.json_response({"status": "ok", "version": __version__})

    async def _dates(self, request: web.Request, body: bytes) -> Any:
        fields, content_type = fields_of_query(request.query), request.headers.get("Content-Type")
        is_typed = is_dated_type(content_type) or media_type_of(content_type) == "application/octet-stream"
        # Many clients send their JSON as text/plain.
        if container_of(body) or codec_of(body) or (is_typed and not _JSON_OBJECT.match(body)):
            item = item_of(fields, body, content_type)
        elif len(body) > self._limits.message_bytes:
            return refusal(413, over_limit("the JSON", self._limits.message_bytes))
        else:
            item = item_of(fields := fields | (_json_object(body) or {}))
        job, has_summary = job_of(fields), wants_summary(fields)
        record, evidence = await date(self._runner, item, job)
        record |= {"summary": evidence["summary"]} if has_summary else {}
        return record | {"ignored": ignored} if (ignored := ignored_in(fields)) else record

    async def _document(self, request: web.Request, body: bytes) -> Any:
        fields = fields_of_query(request.query)
        item = with_time_of_saving(item_of(fields, body), fields.get("saved_at"))
        record, evidence = await date(self._runner, item, job_of(fields))
        return {"record": record, "evidence": evidence}

    async def _read(self, request: web.Request, body: bytes) -> Any:
        """Tell the page what a text or file holds. Of a large file it first sends only the start."""
        query, most = request.query, self._limits.urls_per_run
        upload = Item(query.get("name", "list")[:200], content=body)
        if "feed" in query:
            return await self._follow(url_item(query["feed"]))
        kind = "list" if "pasted" in query else await asyncio.to_thread(use_of_upload, upload.input, body)
        if kind == "archive":
            raise ValueError("it is an archive of many pages. The trafilatura-dates command reads those")
        if "start" in query:
            is_settled = kind == "document" and container_of(body) != "office"
            return {"kind": kind if is_settled else "unknown", "limit": self._limits.upload_bytes}
        if kind == "list":
            wishes = Wishes(query.get("column"), sheet=query.get("sheet"))
            return await asyncio.wrap_future(self._runner.workers.submit(read_list, upload, wishes, most))
        return await self._follow(upload) if kind == "feed" else {"kind": kind}

    async def _follow(self, source: Item) -> Any:
        """List the pages of a feed or sitemap."""
        is_over = threading.Event()

        def download(item: Item, limit: int = MOST_BYTES) -> Item:
            if is_over.is_set():
                raise ValueError("nobody is waiting")
            return self._runner.download(item, limit) if item.needs_fetching else item

        def parse(item: Item) -> Any:
            return self._runner.workers.submit(links_in, item).result()

        def follow() -> Any:
            return entries_of(listed_items(download(source), download, parse, set()), self._limits.urls_per_run)

        try:
            return {"kind": "feed", "inputs": await asyncio.to_thread(follow)}
        finally:
            is_over.set()

    async def _run(self, request: web.Request) -> web.StreamResponse:
        # Past twice the limit a message is not even read, and the socket closes with code 1009.
        socket = web.WebSocketResponse(max_msg_size=2 * self._limits.message_bytes, heartbeat=30, compress=False)
        await socket.prepare(request)
        with suppress(ConnectionError):
            if len(self._sockets) >= self._limits.runs:
                await socket.send_json(
                    {"type": "error", "error": f"the server is busy with {self._limits.runs} runs: try again soon"}
                )
            else:
                self._sockets.add(socket)
                try:
                    await Run(socket, self._runner, self._limits).serve()
                finally:
                    self._sockets.discard(socket)
        await socket.close()
        return socket

    async def _close_runs(self, _app: web.Application) -> None:
        await asyncio.gather(*(socket.close(code=WSCloseCode.GOING_AWAY) for socket in self._sockets))
