"""The routes."""

from __future__ import annotations

import asyncio
import io
import json
from collections.abc import Collection
from contextlib import ExitStack, suppress
from itertools import islice
from pathlib import Path

from aiohttp import WSCloseCode, web
from aiohttp.typedefs import Handler

from ..bulk.inputs.columns import Wishes
from ..bulk.inputs.lists import items_of, listing_of, open_sheet
from ..bulk.inputs.urls import url_item
from ..bulk.records import UTF8_HTML, Item
from ..bulk.runner import Runner
from ..version import __version__
from .guard import add_headers, refusal, same_origin_only
from .limits import Limits
from .runs import Run, date

_STATIC = Path(__file__).with_name("static")


def _requested_item(body: bytes) -> Item:
    try:
        fields = json.loads(body)
        html, url = fields.get("html"), fields.get("url")
    except (ValueError, AttributeError, RecursionError):
        html = url = None
    if (html is None and url is None) or not all(isinstance(value, str | None) for value in (html, url)):
        raise ValueError('send a JSON object with "html", "url" or both, as strings')
    if html is not None:
        return Item(url or "-", url, html.encode("utf-8", "replace"), UTF8_HTML)
    item = url_item(url)
    if item.error:
        raise ValueError(f"url: {item.error}")
    return item


class Server:
    def __init__(self, runner: Runner, limits: Limits) -> None:
        self._runner, self._limits = runner, limits
        self._sockets: set[web.WebSocketResponse] = set()
        self._api_calls = 0

    def app(self, bound_to: str, host_names: Collection[str]) -> web.Application:
        middlewares = [same_origin_only(bound_to, [name.lower() for name in host_names])]
        app = web.Application(middlewares=middlewares, client_max_size=self._limits.message_bytes)
        app.router.add_get("/", self._page)
        app.router.add_get("/healthz", self._health)
        app.router.add_post("/api/dates", self._limited(self._dates))
        app.router.add_post("/page/urls", self._limited(self._read_list))
        app.router.add_get("/ws", self._run)
        app.router.add_static("/static", _STATIC)
        app.on_response_prepare.append(add_headers)
        app.on_shutdown.append(self._close_runs)
        return app

    def _limited(self, handler: Handler) -> Handler:
        async def limited(request: web.Request) -> web.StreamResponse:
            if self._api_calls >= self._limits.api_calls:
                return refusal(429, f"the server takes at most {self._limits.api_calls} calls at once")
            self._api_calls += 1
            try:
                await asyncio.wait_for(request.read(), self._limits.idle_seconds)
                return await handler(request)
            except web.HTTPRequestEntityTooLarge:
                return refusal(413, f"a request takes at most {self._limits.message_bytes} bytes")
            except asyncio.TimeoutError:
                return refusal(408, "the request's body took too long")
            finally:
                self._api_calls -= 1

        return limited

    async def _page(self, _request: web.Request) -> web.StreamResponse:
        return web.FileResponse(_STATIC / "index.html")

    async def _health(self, _request: web.Request) -> web.StreamResponse:
        return web.json_response({"status": "ok", "version": __version__})

    async def _dates(self, request: web.Request) -> web.StreamResponse:
        try:
            item = _requested_item(await request.read())
        except ValueError as error:
            return refusal(400, str(error))
        return web.json_response((await date(self._runner, item))[0])

    async def _read_list(self, request: web.Request) -> web.StreamResponse:
        """Lend the page the command's reader of lists, so that both accept the same files."""
        items = (
            item
            for item in items_of(
                listing_of(open_sheet(ExitStack(), io.BytesIO(await request.read()), "list"), "list", Wishes())
            )
            if isinstance(item, Item)
        )
        most = self._limits.urls_per_run
        entries = await asyncio.to_thread(lambda: [[item.input, item.error] for item in islice(items, most + 1)])
        return refusal(413, f"a run takes at most {most} URLs") if len(entries) > most else web.json_response(entries)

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
