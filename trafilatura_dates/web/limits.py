"""What one server takes on. The page is told these, and docs/web.md states them."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    message_bytes: int = 8_000_000  # of a request body or a WebSocket message
    urls_per_run: int = 100_000
    runs: int = 8  # at once
    api_calls: int = 16  # at once
    window: int = 100_000  # inputs of one run that may wait for their row; they wait on disk
    active: int = 32  # inputs of one run that are worked on at once
    idle_seconds: float = 120.0
