"""Download one page, with certificates verified, a deadline and the size limit."""

from __future__ import annotations

import re
import threading
import time
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urljoin, urlsplit

from .reading.decoding import MAX_BYTES, too_large
from .version import USER_AGENT

if TYPE_CHECKING:
    import ssl

    from urllib3 import BaseHTTPResponse, PoolManager

ACCEPT = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"
DEADLINE = 30.0  # seconds, for every hop and the whole body
MOST_REDIRECTS = 10
_URL = re.compile(r"https?://[^\s<>]{1,8000}", re.IGNORECASE)
_CHARSET = re.compile(r"charset=[\"']?([\w-]+)", re.IGNORECASE)


class Download(NamedTuple):
    url: str  # after redirects
    content: bytes
    content_type: str | None


def is_url(text: str) -> bool:
    """Whether a text is wholly one http(s) URL."""
    return len(text) < 9000 and _URL.fullmatch(text.strip()) is not None


def charset_of(content_type: str) -> str | None:
    match = _CHARSET.search(content_type)
    return match[1] if match else None


def proxy_for(url: str) -> str | None:
    """The proxy that the environment names for a URL."""
    from urllib.request import getproxies, proxy_bypass

    parts = urlsplit(url)
    proxy = getproxies().get(parts.scheme)
    if not proxy or proxy_bypass(parts.netloc.rpartition("@")[2]):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def tls_context() -> ssl.SSLContext:
    """Verify against the system's authorities and certifi's, since some systems have none."""
    import ssl

    import certifi

    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def _pool(url: str) -> PoolManager:
    import urllib3

    # Loading the authorities is slow, so plain HTTP goes without.
    context = tls_context() if url.lower().startswith("https") else None
    if not (proxy := proxy_for(url)):
        return urllib3.PoolManager(ssl_context=context)
    headers = urllib3.make_headers(proxy_basic_auth=urllib3.util.parse_url(proxy).auth)
    return urllib3.ProxyManager(proxy, proxy_headers=headers, ssl_context=context)


def _read(response: BaseHTTPResponse, ends: float) -> bytes:
    body = bytearray()
    while chunk := response.read1(65536, decode_content=True):
        body += chunk
        if len(body) > MAX_BYTES:
            raise too_large()
        if time.monotonic() > ends:
            raise TimeoutError("timeout")
    return bytes(body)


def _follow(url: str, ends: float) -> Download:
    headers = {"User-Agent": USER_AGENT, "Accept": ACCEPT, "Accept-Encoding": "gzip, deflate"}
    for _ in range(MOST_REDIRECTS + 1):
        with _pool(url) as pool:
            timeout = max(0.01, ends - time.monotonic())
            response = pool.request("GET", url, headers=headers, timeout=timeout, retries=False, preload_content=False)
            try:
                if location := response.get_redirect_location():
                    url = urljoin(url, location)
                elif response.status != 200:
                    raise ValueError(f"HTTP {response.status} {response.reason or ''}".strip())
                else:
                    return Download(url, _read(response, ends), response.headers.get("Content-Type"))
            finally:
                response.close()
    raise ValueError(f"more than {MOST_REDIRECTS} redirects")


def download(url: str, deadline: float = DEADLINE) -> Download:
    """Fetch a URL wherever it points. Any failure is a ValueError that names the cause."""
    outcome: list[Download | Exception] = []

    def work() -> None:
        try:
            outcome.append(_follow(url.strip(), time.monotonic() + deadline))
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
