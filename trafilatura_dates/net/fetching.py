"""Fetch a page as a polite crawler would: robots.txt first, then each redirect."""

from __future__ import annotations

import asyncio
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager

from yarl import URL

from .failures import FetchError, RedirectError, RefusedError, UnreachableError
from .protocol import MOST_REDIRECTS, describe_status, escaped
from .robots import Robots
from .settings import FetchSettings
from .transport import Response, SizeLimit, Transport, Visit

_REDIRECTS = (301, 302, 303, 307, 308)
_ROBOTS_BYTES = 512_000  # RFC 9309 asks for at least this much
_ROBOTS_KEPT = 2000  # hosts
_ROBOTS_SECONDS, _FAILURE_SECONDS = 3600, 60

Rules = Robots | FetchError


def _address(text: str) -> URL:
    """yarl checks and encodes the host, but would rewrite the escapes in the rest."""
    exact = URL(escaped(text), encoded=True)
    origin = URL(f"{exact.scheme}://{exact.raw_authority}")
    return origin.join(URL.build(path=exact.raw_path, query_string=exact.raw_query_string, encoded=True))


def _next_url(response: Response) -> URL | None:
    if response.status not in _REDIRECTS or "Location" not in response.headers:
        return None
    try:
        url = response.url.join(URL(escaped(response.headers["Location"]), encoded=True))
        if url.scheme not in ("http", "https") or not url.raw_host:
            raise RedirectError(f"redirect to a URL that is not http(s): {str(url)[:100]}")
        return _address(str(url))
    except ValueError as error:
        raise RedirectError(f"redirect to an unusable URL: {error}") from None


class Fetcher:
    def __init__(self, settings: FetchSettings) -> None:
        self._settings = settings
        self._transport = Transport(settings)
        self._robots: OrderedDict[URL, asyncio.Task[tuple[Rules, float]]] = OrderedDict()

    async def close(self) -> None:
        await self._transport.close()

    @asynccontextmanager
    async def fetch(
        self, url: str, size_limit: SizeLimit, scheme_guessed: bool, validators: Mapping[str, Mapping[str, str]]
    ) -> AsyncIterator[Response]:
        """Give a successful answer, or a 304 for the conditional headers that `validators` has for an address.

        The download counts as running until the block ends, which bounds the bodies in memory.
        """
        try:
            address = _address(url)
        except ValueError as error:
            raise FetchError(f"unusable URL: {error}") from None
        async with AsyncExitStack() as held:
            visit = Visit(self._settings.timeout, held, size_limit)
            try:
                response = await self._follow(address, visit, validators, self._settings.robots)
            except UnreachableError:
                if not scheme_guessed:
                    raise
                response = await self._follow(address.with_scheme("http"), visit, validators, self._settings.robots)
            if response.status not in (200, 203) and not (response.status == 304 and str(response.url) in validators):
                raise FetchError(describe_status(response.status))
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
        raise RedirectError(f"more than {MOST_REDIRECTS} redirects")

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
        if not rules.allows(str(url)):
            raise FetchError("disallowed by robots.txt")
        return rules.crawl_delay

    async def _read_robots(self, origin: URL) -> tuple[Rules, float]:
        """By RFC 9309, a missing file allows everything and a failing server nothing."""
        async with AsyncExitStack() as held:
            visit = Visit(self._settings.timeout, held, lambda _: _ROBOTS_BYTES)
            try:
                response = await self._follow(origin / "robots.txt", visit, {}, False)
                if response.status >= 500 or response.status == 429:
                    raise FetchError(describe_status(response.status))
                text = response.body.decode("utf-8-sig", "replace")
            except RedirectError:
                text = ""
            except (UnreachableError, RefusedError) as error:  # the page would fail in the same way
                return type(error)(*error.args), time.monotonic() + _FAILURE_SECONDS
            except FetchError as error:
                return FetchError(f"robots.txt is unavailable: {error}"), time.monotonic() + _FAILURE_SECONDS
        return Robots(text, self._settings.user_agent), time.monotonic() + _ROBOTS_SECONDS
