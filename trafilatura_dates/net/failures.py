"""Why a fetch failed, in plain words."""

from __future__ import annotations

import os
import ssl

import aiohttp
from yarl import URL


class FetchError(Exception):
    """Its text names the cause, for the row."""


class UnreachableError(FetchError):
    """Nothing answers at this scheme and port."""


class RefusedError(FetchError):
    """The host as a whole cannot be asked: its name, address or certificate will not do, or it wants a pause."""


class RedirectError(FetchError):
    """The redirects lead nowhere."""


class PassingError(FetchError):
    """Another try could help."""


def _unreachable(cause: BaseException, url: URL) -> str:
    if isinstance(cause, ConnectionRefusedError):
        return "connection refused"
    if url.scheme == "https" and isinstance(cause, (ssl.SSLError, ConnectionResetError)):
        reason = (getattr(cause, "reason", None) or "connection closed").lower().replace("_", " ")
        return f"no secure connection could be made ({reason}); the site may only have http://"
    number = getattr(cause, "errno", None)
    return os.strerror(number).lower() if number else str(cause) or "the connection was closed"


def _broken(error: Exception) -> str:
    if isinstance(error, aiohttp.ClientPayloadError):
        return "the page stopped before its end"
    if isinstance(error, aiohttp.ClientResponseError):
        return "the server's answer is not valid HTTP"
    return "the server closed the connection"


def explain_failure(error: Exception, url: URL) -> FetchError:
    cause = getattr(error, "os_error", error)
    if "private address refused" in str(cause):  # as text, since the failures of several addresses are joined
        return RefusedError(f"private address refused: {url.host} (see --allow-private)")
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return RefusedError(f"TLS certificate refused: {getattr(error.certificate_error, 'verify_message', cause)}")
    if isinstance(error, aiohttp.ClientProxyConnectionError):
        return PassingError(f"cannot connect to the proxy: {_unreachable(cause, URL())}")
    if isinstance(error, aiohttp.ClientHttpProxyError):
        return FetchError(f"the proxy refused: HTTP {error.status} {error.message}")
    if isinstance(error, aiohttp.ClientConnectorDNSError):
        return RefusedError(f"DNS lookup failed for {url.host}: {getattr(cause, 'strerror', None) or 'no such name'}")
    if isinstance(error, aiohttp.ClientConnectorError):
        return UnreachableError(f"cannot connect to {url.host}: {_unreachable(cause, url)}")
    if isinstance(error, ValueError):
        return FetchError(f"unusable URL: {error}")
    return PassingError(f"broken response: {_broken(error)}")
