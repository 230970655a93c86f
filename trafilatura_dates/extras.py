"""Optional dependencies."""

from __future__ import annotations

from importlib.util import find_spec

_MODULES = {
    "bulk": ("aiohttp", "justext", "platformdirs", "protego", "warcio"),
    "redis": ("redis",),
    "datatrove": ("datatrove",),
}


class MissingExtraError(ImportError):
    pass


def require(extra: str, purpose: str) -> None:
    """Raise with one line that says how to install an extra, unless it is there."""
    if not all(map(find_spec, _MODULES[extra])):
        raise MissingExtraError(
            f"{purpose} needs the {extra} extra: in a clone of the project, pip install '.[{extra}]'"
        )
