"""Keep other sites from using the server through a visitor's browser."""

from __future__ import annotations

import ipaddress
from collections.abc import Collection

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_EVERY_INTERFACE = ("0.0.0.0", "::", "")


def refusal(status: int, message: str) -> web.Response:
    return web.json_response({"error": message}, status=status)


def is_own_host(header: str, bound_to: str, names: Collection[str]) -> bool:
    """A foreign name that resolves to this server is DNS rebinding. A bare address cannot be."""
    name = (header[1:].partition("]")[0] if header.startswith("[") else header.partition(":")[0]).lower()
    if name and name in (*_LOOPBACK, bound_to.lower(), *names):
        return True
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return bound_to in _EVERY_INTERFACE


def same_origin_only(bound_to: str, names: Collection[str]) -> Middleware:
    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        host, origin = request.headers.get("Host", "").lower(), request.headers.get("Origin")
        if not is_own_host(host, bound_to, names):
            return refusal(403, "foreign Host: start the server with --allow-host NAME to be reached by that name")
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            return refusal(403, "foreign Origin")
        return await handler(request)

    return check


async def add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
