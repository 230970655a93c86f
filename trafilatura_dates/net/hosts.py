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
    slots: asyncio.Semaphore
    users: int = 0
    not_before: float = 0.0
    asked_until: float = 0.0  # by a Retry-After

    def pause(self, seconds: float) -> None:
        self.not_before = max(self.not_before, time.monotonic() + seconds)

    def ask_to_wait(self, seconds: float) -> None:
        self.pause(seconds)
        self.asked_until = max(self.asked_until, time.monotonic() + seconds)


class Hosts:
    """Knows only the hosts that are in use or paused, so it does not grow with a run."""

    def __init__(self, per_host: int, longest_wait: float) -> None:
        self._per_host, self._longest_wait = per_host, longest_wait
        self._hosts: dict[str, Host] = {}

    @asynccontextmanager
    async def turn(self, name: str, spacing: float = 0.0) -> AsyncIterator[Host]:
        """Wait for the host, or raise if it has asked for a longer pause than we wait."""
        host = self._hosts.get(name) or self._hosts.setdefault(name, Host(asyncio.Semaphore(self._per_host)))
        host.users += 1
        try:
            async with host.slots:
                while (wait := host.not_before - time.monotonic()) > 0:
                    if host.asked_until - time.monotonic() > self._longest_wait:
                        raise RefusedError(f"not fetched: {name} asked for a pause (Retry-After); try again later")
                    await asyncio.sleep(wait)
                host.pause(spacing)
                yield host
        finally:
            host.users -= 1
            self._forget(name, host)

    def _forget(self, name: str, host: Host) -> None:
        if host.users or self._hosts.get(name) is not host:
            return
        if (wait := host.not_before - time.monotonic()) > 0:
            asyncio.get_running_loop().call_later(wait, self._forget, name, host)
        else:
            del self._hosts[name]
