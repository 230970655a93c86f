"""A web archive's answers in the cache. Its rate limits make them dear, so they are kept whole."""

from __future__ import annotations

import base64
import json
import zlib

from ...net.archive import Memory
from ...net.rules import Response
from .entries import Cache

_HEADERS = ("Content-Type", "Memento-Datetime", "X-Archive-Orig-Last-Modified")
_LARGEST = 2_000_000  # bytes


class CachedAnswers(Memory):
    def __init__(self, cache: Cache) -> None:
        self._cache = cache

    async def recall(self, address: str) -> Response | None:
        try:
            fields = json.loads(await self._cache.get_text(f"archive {address}") or "{}")
            return Response(address, 200, dict(fields["headers"]), zlib.decompress(base64.b64decode(fields["body"])))
        except (KeyError, ValueError, TypeError, zlib.error):  # there is none, or it is damaged
            return None

    async def remember(self, address: str, response: Response, seconds: float) -> None:
        if len(response.content) <= _LARGEST:
            headers = {name: response.headers[name] for name in _HEADERS if name in response.headers}
            body = base64.b64encode(zlib.compress(response.content, 3)).decode()
            await self._cache.put_text(f"archive {address}", json.dumps({"headers": headers, "body": body}), seconds)
