"""Every cache in the package is made here, so that one call clears them all."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

_Function = TypeVar("_Function", bound=Callable[..., Any])
_CACHES: list[Any] = []


def cached(maxsize: int) -> Callable[[_Function], _Function]:
    """Make a bounded LRU cache. Callers cut text short before it becomes a key."""

    def decorate(function: _Function) -> _Function:
        wrapper = lru_cache(maxsize=maxsize)(function)
        _CACHES.append(wrapper)
        return cast(_Function, wrapper)

    return decorate


def reset_caches() -> None:
    """Clear every cache. They are all bounded, so this is never needed for memory to stay flat."""
    for cache in _CACHES:
        cache.cache_clear()
