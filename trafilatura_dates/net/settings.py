"""How to fetch."""

from __future__ import annotations

from dataclasses import dataclass

from ..version import USER_AGENT


@dataclass(frozen=True)
class FetchSettings:
    concurrency: int = 100
    per_host: int = 2
    timeout: float = 30.0  # seconds, for every hop and the whole body
    retries: int = 2
    user_agent: str = USER_AGENT
    robots: bool = True
    allow_private: bool = False

    def __post_init__(self) -> None:
        self._check_positive("concurrency", "per_host", "timeout")
        if self.retries < 0:
            raise ValueError(f"retries must be 0 or more, not {self.retries}")
        if not (self.user_agent.strip() and self.user_agent.isprintable()):
            raise ValueError("user_agent must be one line of text")

    def _check_positive(self, *names: str) -> None:
        for name in names:
            if not 0 < getattr(self, name) < 1e10:
                raise ValueError(f"{name} must be above 0, not {getattr(self, name)}")
