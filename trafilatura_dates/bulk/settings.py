"""How a run works, as opposed to what it finds."""

from __future__ import annotations

import os
from dataclasses import dataclass

from ..download import DEADLINE
from ..version import USER_AGENT


@dataclass(frozen=True)
class Settings:
    workers: int = 1
    concurrency: int = 100
    per_host: int = 2
    timeout: float = DEADLINE
    retries: int = 2
    user_agent: str = USER_AGENT
    robots: bool = True
    allow_private: bool = False
    cache: str | os.PathLike[str] | bool = True  # a path or Redis URL; True leaves it to the environment
    cache_ttl: float = 30 * 86400

    def __post_init__(self) -> None:
        for name in ("workers", "concurrency", "per_host", "timeout", "cache_ttl"):
            if not 0 < getattr(self, name) < 1e10:
                raise ValueError(f"{name} must be above 0, not {getattr(self, name)}")
        if self.retries < 0:
            raise ValueError(f"retries must be 0 or more, not {self.retries}")
        if not (self.user_agent.strip() and self.user_agent.isprintable()):
            raise ValueError("user_agent must be one line of text")
