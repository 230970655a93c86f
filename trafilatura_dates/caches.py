"""Every cache in the package is made here, so that one call clears all that depend on the pages seen."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

_Function = TypeVar("_Function", bound=Callable[..., Any])
_CACHES: list[Any] = []
_MOST_TABLES = 512


def cached(maxsize: int) -> Callable[[_Function], _Function]:
    """Make a bounded LRU cache. Callers cut text short before it becomes a key."""

    def decorate(function: _Function) -> _Function:
        wrapper = lru_cache(maxsize=maxsize)(function)
        _CACHES.append(wrapper)
        return cast(_Function, wrapper)

    return decorate


def table(function: _Function) -> _Function:
    """Keep what is loaded from a language's data. It holds nothing of any page, and is slow to load again."""
    return cast(_Function, lru_cache(maxsize=_MOST_TABLES)(function))


def reset_caches() -> None:
    """Clear every cache of what pages said. They are all bounded, so this is never needed for memory to stay flat."""
    for cache in _CACHES:
        cache.cache_clear()
