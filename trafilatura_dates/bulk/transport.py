"""One HTTP request, with its retries, limits and address checks. Redirects are the caller's."""

from __future__ import annotations

import asyncio
import socket
import time
from collections.abc import Mapping
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from datetime import timezone
from email.utils import parsedate_to_datetime
from http.client import responses
from urllib.request import getproxies

import aiohttp
from yarl import URL

from ..download import ACCEPT, proxy_for, tls_context
from ..page.decoding import MAX_BYTES, too_large
from .addresses import check_address, public_socket
from .hosts import Hosts
from .media import may_be_page
from .settings import Settings

_RETRIED = (408, 429, 500, 502, 503, 504)
_FIRST_PAUSE = 0.5  # seconds, doubled for each retry
_LONGEST_HEADER = 1 << 16  # aiohttp's 8 KB is less than some sites' security policies


class FetchError(Exception):
    """Its text names the cause, for the row."""


class UnreachableError(FetchError):
    """Nothing answers at this scheme and port."""


@dataclass
class Visit:
    """What the requests for one URL share."""

    seconds_left: float  # time spent queueing does not count
    held: AsyncExitStack  # keeps the download's slot until its body has been dealt with
    most_bytes: int | None = None  # cut any kind of body here, instead of refusing all but pages
    cookies: aiohttp.CookieJar = field(default_factory=lambda: aiohttp.CookieJar(unsafe=True, quote_cookie=False))


@dataclass(frozen=True)
class Response:
    url: URL
    status: int
    headers: Mapping[str, str]
    body: bytes

    def describe(self) -> str:
        return f"HTTP {self.status} {responses.get(self.status, '')}".strip()


def _retry_after(response: Response) -> float | None:
    text = response.headers.get("Retry-After", "").strip()
    with suppress(ValueError, OverflowError):
        if text.isdecimal():
            return float(text)
        moment = parsedate_to_datetime(text)
        return max(0.0, moment.replace(tzinfo=moment.tzinfo or timezone.utc).timestamp() - time.time())
    return None


def _explain(error: Exception, url: URL) -> tuple[FetchError, bool]:
    """Name a failure's cause, and say whether another try could help."""
    cause = getattr(error, "os_error", error)
    if "private address refused" in str(cause):
        return FetchError(f"private address refused: {url.host} (see --allow-private)"), False
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return FetchError(
            f"TLS certificate refused: {getattr(error.certificate_error, 'verify_message', cause)}"
        ), False
    if isinstance(error, aiohttp.ClientProxyConnectionError):
        return FetchError(f"cannot connect to the proxy: {cause}"), True
    if isinstance(error, aiohttp.ClientConnectorDNSError):
        return FetchError(f"DNS lookup failed for {url.host}: {cause}"), False
    if isinstance(error, aiohttp.ClientSSLError):
        return UnreachableError(f"TLS failed: {cause}"), False
    if isinstance(error, aiohttp.ClientConnectorError):
        reason = "connection refused" if isinstance(cause, ConnectionRefusedError) else cause
        return UnreachableError(f"cannot connect to {url.host}: {reason}"), False
    if isinstance(error, ValueError):
        return FetchError(f"unusable URL: {error}"), False
    return FetchError(f"broken response: {getattr(error, 'message', error) or type(error).__name__}"), True


class Transport:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._hosts = Hosts(settings.per_host)
        self._slots = asyncio.Semaphore(settings.concurrency)
        self._has_proxies = not {"http", "https"}.isdisjoint(getproxies())
        self._tls = tls_context()
        self._direct = self._session(guarded=not settings.allow_private)
        # A proxy is the user's own choice, and usually has a private address.
        self._proxied = self._session(guarded=False)

    def _session(self, guarded: bool) -> aiohttp.ClientSession:
        # Idle connections close soon, or a list of many hosts would run out of file descriptors.
        connector = aiohttp.TCPConnector(
            limit=0, ssl=self._tls, keepalive_timeout=2, socket_factory=public_socket if guarded else None
        )
        # trust_env stays off: it would send the credentials in .netrc too.
        return aiohttp.ClientSession(
            connector=connector,
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={"User-Agent": self._settings.user_agent, "Accept": ACCEPT, "Accept-Language": "en, *;q=0.5"},
            timeout=aiohttp.ClientTimeout(),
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
                except (aiohttp.ClientError, OSError, ValueError) as error:
                    failure, may_pass = _explain(error, url)
                    if not (may_pass and retries_left and pause < visit.seconds_left):
                        raise failure from error
                    wait = pause
                else:
                    if response.status not in _RETRIED or not retries_left:
                        return response
                    asked = _retry_after(response)
                    wait = pause if asked is None else asked
                    if wait >= visit.seconds_left:
                        raise FetchError(f"{response.describe()}; a retry after {wait:.0f} s would pass the timeout")
                host.pause(wait)
            visit.seconds_left -= wait
            retries_left, pause = retries_left - 1, 2 * pause

    async def _timed(self, url: URL, visit: Visit, headers: Mapping[str, str]) -> Response:
        start = time.monotonic()
        try:
            return await asyncio.wait_for(self._request(url, visit, headers), visit.seconds_left)
        except asyncio.TimeoutError:
            raise FetchError(f"timeout after {self._settings.timeout:g} s") from None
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
        async with session.get(url, headers=headers, proxy=proxy, allow_redirects=False) as answer:
            visit.cookies.update_cookies(answer.cookies, url)
            body = bytearray()
            wanted = visit.most_bytes or may_be_page(answer.headers.get("Content-Type", ""))
            if 200 <= answer.status < 300 and wanted:
                async for chunk in answer.content.iter_chunked(1 << 16):
                    body += chunk
                    if visit.most_bytes and len(body) > visit.most_bytes:
                        break
                    if len(body) > MAX_BYTES:
                        raise FetchError(str(too_large()))
            return Response(url, answer.status, answer.headers, bytes(body))
