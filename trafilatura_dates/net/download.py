"""Download one page, with certificates verified, a deadline and the size limit."""

from __future__ import annotations

import re
import threading
import time
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urljoin

from ..reading.decoding import check_length, limit_for
from ..reading.kinds import SNIFFED
from ..version import USER_AGENT
from .codings import decode
from .environment import proxy_for, tls_context
from .protocol import ACCEPT, DEADLINE, MOST_REDIRECTS, RETRIED, describe_status, escaped, retry_after

if TYPE_CHECKING:
    from urllib3 import BaseHTTPResponse, PoolManager

_URL = re.compile(r"https?://[^\s<>]{1,8000}", re.IGNORECASE)
_KEPT_HEADERS = ("Content-Type", "Last-Modified")
_HEADERS = {"User-Agent": USER_AGENT, "Accept": ACCEPT, "Accept-Encoding": "gzip, deflate"}


class Download(NamedTuple):
    url: str  # after redirects
    content: bytes
    content_type: str | None
    last_modified: str | None


def is_url(text: str) -> bool:
    """Whether a text is wholly one http(s) URL."""
    return len(text) < 9000 and _URL.fullmatch(text.strip()) is not None


def _pool(url: str) -> PoolManager:
    import urllib3

    # Loading the authorities is slow, so plain HTTP goes without.
    context = tls_context() if url.lower().startswith("https") else None
    if proxy := proxy_for(url):
        return urllib3.ProxyManager(proxy.url, proxy_headers=proxy.headers, ssl_context=context)
    return urllib3.PoolManager(ssl_context=context)


def _read(response: BaseHTTPResponse, ends: float) -> bytes:
    raw = bytearray()
    while chunk := response.read1(65536, decode_content=False):
        raw += chunk
        check_length(raw)
        if time.monotonic() > ends:
            raise TimeoutError("timeout")
    packed, coding = bytes(raw), response.headers.get("Content-Encoding", "")
    body = decode(packed, coding, limit_for(decode(packed, coding, SNIFFED).data) + 1)
    check_length(body.data)
    if not body.whole:
        raise ValueError("the compressed page stopped before its end")
    return body.data


def _follow(url: str, ends: float, retries: int) -> Download:
    redirects = 0
    while redirects <= MOST_REDIRECTS:
        with _pool(url) as pool:
            timeout = max(0.01, ends - time.monotonic())
            response = pool.request(
                "GET", escaped(url), headers=_HEADERS, timeout=timeout, retries=False, preload_content=False
            )
            try:
                if response.status == 200:
                    return Download(url, _read(response, ends), *map(response.headers.get, _KEPT_HEADERS))
            finally:
                response.close()
        pause = retry_after(response.headers.get("Retry-After")) or 0.0
        if location := response.get_redirect_location():
            # http.client reads headers as Latin-1, whatever bytes they hold.
            location = location.encode("latin-1").decode("utf-8", "surrogateescape")
            url, redirects = urljoin(url, escaped(location)), redirects + 1
        elif response.status in RETRIED and retries and time.monotonic() + pause < ends:
            retries -= 1
            time.sleep(pause)
        else:
            raise ValueError(describe_status(response.status))
    raise ValueError(f"more than {MOST_REDIRECTS} redirects")


def download(url: str, deadline: float = DEADLINE, retries: int = 0) -> Download:
    """Fetch a URL wherever it points. Any failure is a ValueError that names the cause."""
    outcome: list[Download | Exception] = []

    def work() -> None:
        try:
            outcome.append(_follow(url.strip(), time.monotonic() + deadline, retries))
        except Exception as error:
            outcome.append(error)

    # Socket timeouts cover neither a slow name lookup nor headers that drip in. A thread does.
    worker = threading.Thread(target=work, daemon=True)
    worker.start()
    worker.join(deadline)
    if not outcome:
        raise ValueError(f"could not download {url}: timeout after {deadline:g} s")
    if isinstance(outcome[0], Exception):
        cause = re.sub(r"<[\w.]+ object at \w+>[:,] ", "", str(outcome[0]))
        raise ValueError(f"could not download {url}: {cause}") from outcome[0]
    return outcome[0]
