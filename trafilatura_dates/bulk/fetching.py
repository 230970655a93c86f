"""Fetch a page as a polite crawler would: robots.txt first, then each redirect."""

from __future__ import annotations

import asyncio
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager

from protego import Protego
from yarl import URL

from ..download import MOST_REDIRECTS
from .media import is_page, media_type
from .settings import Settings
from .transport import FetchError, Response, Transport, UnreachableError, Visit

_REDIRECTS = (301, 302, 303, 307, 308)
_ROBOTS_BYTES = 512_000  # RFC 9309 asks for at least this much
_ROBOTS_KEPT = 2000  # hosts
_ROBOTS_SECONDS, _FAILURE_SECONDS = 3600, 60
_LONGEST_CRAWL_DELAY = 10.0

Rules = Protego | FetchError


def _next_url(response: Response) -> URL | None:
    if response.status not in _REDIRECTS or "Location" not in response.headers:
        return None
    try:
        url = response.url.join(URL(response.headers["Location"]))
    except ValueError as error:
        raise FetchError(f"redirect to an unusable URL: {error}") from None
    if url.scheme not in ("http", "https") or not url.host:
        raise FetchError(f"redirect to a URL that is not http(s): {str(url)[:100]}")
    return url.with_fragment(None)


class Fetcher:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._transport = Transport(settings)
        self._robots: OrderedDict[URL, asyncio.Task[tuple[Rules, float]]] = OrderedDict()

    async def close(self) -> None:
        await self._transport.close()

    @asynccontextmanager
    async def page(
        self, url: str, scheme_guessed: bool, validators: Mapping[str, Mapping[str, str]]
    ) -> AsyncIterator[Response]:
        """Give a page, or a 304 for the conditional headers that `validators` has for an address.

        The download counts as running until the block ends, which bounds the bodies in memory.
        """
        try:
            address = URL(url).with_fragment(None)
        except ValueError as error:
            raise FetchError(f"unusable URL: {error}") from None
        async with AsyncExitStack() as held:
            visit = Visit(self._settings.timeout, held)
            try:
                response = await self._follow(address, visit, validators, self._settings.robots)
            except UnreachableError:
                if not scheme_guessed:
                    raise
                response = await self._follow(address.with_scheme("http"), visit, validators, self._settings.robots)
            content_type = response.headers.get("Content-Type", "")
            if response.status != 304 or str(response.url) not in validators:
                if response.status not in (200, 203):
                    raise FetchError(response.describe())
                if not is_page(content_type, response.body):
                    raise FetchError(f"not HTML: {media_type(content_type) or 'no content type'}")
                if not response.body:
                    raise FetchError("the response is empty")
            yield response

    async def _follow(
        self, url: URL, visit: Visit, validators: Mapping[str, Mapping[str, str]], robots: bool
    ) -> Response:
        for _ in range(MOST_REDIRECTS + 1):
            await visit.held.aclose()  # robots.txt needs a slot of its own
            spacing = await self._ask_robots(url) if robots else 0.0
            response = await self._transport.get(url, visit, validators.get(str(url), {}), spacing)
            if (following := _next_url(response)) is None:
                return response
            url = following
        raise FetchError(f"more than {MOST_REDIRECTS} redirects")

    async def _ask_robots(self, url: URL) -> float:
        """Raise unless robots.txt allows the URL, and return its crawl delay."""
        origin = url.origin()
        task = self._robots.pop(origin, None)
        if task is None or (task.done() and task.result()[1] < time.monotonic()):
            task = asyncio.create_task(self._read_robots(origin))
        self._robots[origin] = task
        if len(self._robots) > _ROBOTS_KEPT:
            self._robots.popitem(last=False)
        rules, _ = await asyncio.shield(task)  # other URLs wait for it too
        if isinstance(rules, FetchError):
            raise type(rules)(*rules.args)
        if not rules.can_fetch(str(url), self._settings.user_agent):
            raise FetchError("disallowed by robots.txt")
        return min(rules.crawl_delay(self._settings.user_agent) or 0.0, _LONGEST_CRAWL_DELAY)

    async def _read_robots(self, origin: URL) -> tuple[Rules, float]:
        """By RFC 9309, a missing file allows everything and a failing server nothing."""
        async with AsyncExitStack() as held:
            try:
                response = await self._follow(
                    origin / "robots.txt", Visit(self._settings.timeout, held, _ROBOTS_BYTES), {}, False
                )
            except FetchError as error:
                if "redirect" not in str(error):
                    return type(error)(f"{error}, on asking for robots.txt"), time.monotonic() + _FAILURE_SECONDS
                return Protego.parse(""), time.monotonic() + _ROBOTS_SECONDS
        if response.status >= 500 or response.status == 429:
            return FetchError(f"robots.txt is unavailable: {response.describe()}"), time.monotonic() + _FAILURE_SECONDS
        return Protego.parse(response.body.decode("utf-8-sig", "replace")), time.monotonic() + _ROBOTS_SECONDS
