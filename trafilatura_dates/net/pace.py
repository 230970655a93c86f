"""A web archive's rate limits, which hold for all the threads and event loops of a process together."""

from __future__ import annotations

import asyncio
import threading
import time
from functools import cache

from .rules import RefusedError

_LONGEST_WAIT = 300.0  # seconds


class Pace:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._paused_until = 0.0
        self._next_at: dict[str, float] = {}  # by kind of request

    def pause(self, seconds: float) -> None:
        with self._lock:
            self._paused_until = max(self._paused_until, time.monotonic() + seconds)

    async def wait(self, kind: str, spacing: float) -> None:
        """Return when a request may go out. The next of its kind then waits for `spacing` seconds."""
        while True:
            with self._lock:
                now = time.monotonic()
                if (seconds := max(self._paused_until, self._next_at.get(kind, 0.0)) - now) <= 0:
                    self._next_at[kind] = now + spacing
                    return
            if seconds > _LONGEST_WAIT:
                raise RefusedError(f"it asked for a pause of {seconds / 60:.0f} minutes; try again later")
            await asyncio.sleep(seconds)


@cache
def pace_of(_host: str) -> Pace:
    return Pace()
