"""How a run works, as opposed to what it finds."""

from __future__ import annotations

import os
from dataclasses import dataclass

from ..net.settings import FetchSettings


@dataclass(frozen=True)
class Settings(FetchSettings):
    workers: int = 1
    cache: str | os.PathLike[str] | bool = True  # a path or Redis URL; True leaves it to the environment
    cache_ttl: float = 30 * 86400
    document_timeout: float = 30.0  # seconds for a worker process to date one document

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check_positive("workers", "cache_ttl", "document_timeout")
