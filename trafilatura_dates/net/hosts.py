"""Politeness: how many requests a host gets at once, and when."""

from __future__ import annotations

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from .rules import RefusedError


@dataclass
class Host:
    name: str
    slots: asyncio.Semaphore
    not_before: float = 0.0
    asked_until: float = 0.0  # by a Retry-After

    def pause(self, seconds: float, is_asked: bool = False) -> None:
        if seconds:
            self.not_before = max(self.not_before, until := time.monotonic() + seconds)
            self.asked_until = max(self.asked_until, until if is_asked else 0.0)
            # A host is forgotten once nothing refers to it, which must not be before its pause is over.
            asyncio.get_running_loop().call_later(seconds, lambda: self)

    @asynccontextmanager
    async def turn(self, spacing: float, longest_wait: float) -> AsyncIterator[None]:
        """Wait for the host, or raise if it has asked for a longer pause than we wait."""
        async with self.slots:
            while (wait := self.not_before - time.monotonic()) > 0:
                if self.asked_until - time.monotonic() > longest_wait:
                    raise RefusedError(f"not fetched: {self.name} asked for a pause (Retry-After); try again later")
                await asyncio.sleep(wait)
            self.pause(spacing)
            yield
