"""The machine's proxies and certificate authorities."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlsplit

from .protocol import basic_auth

if TYPE_CHECKING:
    import ssl


class Proxy(NamedTuple):
    url: str  # without user and password, so that no message can show them
    headers: dict[str, str]


def proxy_for(url: str) -> Proxy | None:
    """The proxy that the environment names for a URL."""
    from urllib.request import getproxies, proxy_bypass

    parts = urlsplit(url)
    setting = getproxies().get(parts.scheme)
    if not setting or proxy_bypass(parts.netloc.rpartition("@")[2]):
        return None
    scheme, _, rest = setting.rpartition("://")
    login, _, address = rest.rpartition("@")
    return Proxy(f"{scheme or 'http'}://{address}", {"Proxy-Authorization": basic_auth(login)} if login else {})


def tls_context() -> ssl.SSLContext:
    """Verify against the system's authorities and certifi's, since some systems have none."""
    import ssl

    import certifi

    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context
