"""One HTTP request, with its retries, limits and address checks. Redirects are the caller's."""

from __future__ import annotations

import asyncio
import socket
import time
from collections.abc import Callable, Mapping
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from functools import cached_property
from ssl import SSLContext
from urllib.request import getproxies

import aiohttp
from yarl import URL

from .addresses import check_address, public_socket
from .codings import decode
from .environment import proxy_for, tls_context
from .failures import FetchError, PassingError, explain_failure
from .hosts import Hosts
from .protocol import ACCEPT, RETRIED, describe_status, retry_after
from .settings import FetchSettings

_FIRST_PAUSE = 0.5  # seconds, doubled for each retry
_LONGEST_HEADER = 1 << 16  # aiohttp's 8 KB is less than some sites' security policies

# The most bytes that are wanted of a Content-Type, or 0. A longer body is cut one byte past that.
SizeLimit = Callable[[str], int]


@dataclass
class Visit:
    """What the requests for one URL share."""

    seconds_left: float  # time spent queueing does not count
    held: AsyncExitStack  # keeps the download's slot until its body has been dealt with
    size_limit: SizeLimit
    cookies: aiohttp.CookieJar = field(default_factory=lambda: aiohttp.CookieJar(unsafe=True, quote_cookie=False))


@dataclass(frozen=True)
class Response:
    url: URL
    status: int
    headers: Mapping[str, str]
    body: bytes


async def _read_body(answer: aiohttp.ClientResponse, limit: int) -> bytes:
    raw = bytearray()
    while len(raw) <= limit and (chunk := await answer.content.readany()):
        raw += chunk
    try:
        body = decode(bytes(raw), ",".join(answer.headers.getall("Content-Encoding", ())), limit + 1)
    except ValueError as error:
        raise FetchError(str(error)) from None
    if not body.whole and len(body.data) <= limit:
        raise PassingError("broken response: the compressed page stopped before its end")
    return body.data


class Transport:
    def __init__(self, settings: FetchSettings) -> None:
        self._settings = settings
        self._hosts = Hosts(settings.per_host, settings.timeout)
        self._slots = asyncio.Semaphore(settings.concurrency)
        self._has_proxies = not {"http", "https"}.isdisjoint(getproxies())
        self._direct = self._session(guarded=not settings.allow_private)
        # A proxy is the user's own choice, and usually has a private address.
        self._proxied = self._session(guarded=False)

    @cached_property
    def _tls(self) -> SSLContext:
        return tls_context()

    def _session(self, guarded: bool) -> aiohttp.ClientSession:
        # Idle connections close soon, or a list of many hosts would run out of file descriptors.
        connector = aiohttp.TCPConnector(
            limit=0, keepalive_timeout=2, socket_factory=public_socket if guarded else None
        )
        # trust_env stays off: it would send the credentials in .netrc too.
        return aiohttp.ClientSession(
            connector=connector,
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={"User-Agent": self._settings.user_agent, "Accept": ACCEPT, "Accept-Language": "en, *;q=0.5"},
            timeout=aiohttp.ClientTimeout(),
            auto_decompress=False,  # it would pass on unknown codings and cut data in silence
            max_line_size=_LONGEST_HEADER,
            max_field_size=_LONGEST_HEADER,
        )

    async def close(self) -> None:
        await self._direct.close()
        await self._proxied.close()

    async def get(self, url: URL, visit: Visit, headers: Mapping[str, str], spacing: float = 0.0) -> Response:
        """Return the first answer that is not worth a retry, or the last."""
        retries_left, pause = self._settings.retries, _FIRST_PAUSE
        while True:
            # The host's turn comes first, so that one busy host cannot take up every slot.
            await visit.held.aclose()
            async with self._hosts.turn(url.host or "", spacing) as host:
                await visit.held.enter_async_context(self._slots)
                try:
                    response = await self._timed(url, visit, headers)
                except PassingError:
                    if not (retries_left and pause < visit.seconds_left):
                        raise
                    wait = pause
                else:
                    if response.status not in RETRIED:
                        return response
                    if (asked := retry_after(response.headers.get("Retry-After"))) is not None:
                        host.ask_to_wait(asked)
                    if not retries_left:
                        return response
                    wait = pause if asked is None else asked
                    if wait >= visit.seconds_left:
                        status = describe_status(response.status)
                        raise FetchError(f"{status}; a retry after {wait:.0f} s would pass the timeout")
                host.pause(wait)
            visit.seconds_left -= wait
            retries_left, pause = retries_left - 1, 2 * pause

    async def _timed(self, url: URL, visit: Visit, headers: Mapping[str, str]) -> Response:
        start = time.monotonic()
        try:
            return await asyncio.wait_for(self._request(url, visit, headers), visit.seconds_left)
        except asyncio.TimeoutError:
            raise FetchError(f"timeout after {self._settings.timeout:g} s") from None
        except (aiohttp.ClientError, OSError, ValueError) as error:
            raise explain_failure(error, url) from error
        finally:
            visit.seconds_left -= time.monotonic() - start

    async def _request(self, url: URL, visit: Visit, headers: Mapping[str, str]) -> Response:
        proxy = proxy_for(str(url)) if self._has_proxies else None
        if proxy and not self._settings.allow_private:
            # The proxy makes the connection, so the best that can be done is to look the name up here too.
            with suppress(socket.gaierror):
                for info in await asyncio.get_running_loop().getaddrinfo(url.raw_host, url.port):
                    check_address(str(info[4][0]))
        session = self._proxied if proxy else self._direct
        # The session's own `cookies=` would put quotation marks around many values.
        if cookies := visit.cookies.filter_cookies(url):
            headers = {**headers, "Cookie": "; ".join(f"{name}={c.coded_value}" for name, c in cookies.items())}
        tunnelled = url.scheme == "https"  # then the proxy's password must not go inside, to the site
        async with session.get(
            url,
            headers={**headers, **proxy.headers} if proxy and not tunnelled else headers,
            proxy=proxy.url if proxy else None,
            proxy_headers=proxy.headers if proxy else None,
            ssl=self._tls if tunnelled or proxy else True,
            allow_redirects=False,
        ) as answer:
            visit.cookies.update_cookies(answer.cookies, url)
            limit = visit.size_limit(answer.headers.get("Content-Type", "")) if 200 <= answer.status < 300 else 0
            return Response(url, answer.status, answer.headers, await _read_body(answer, limit) if limit else b"")
