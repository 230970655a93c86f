"""Optional dependencies."""

from __future__ import annotations

import sys
from functools import cache
from importlib.util import find_spec

_ZSTD = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
_MODULES = {
    "bulk": ("aiohttp", "brotli", "feedparser", "justext", "platformdirs", "protego", "warcio", _ZSTD),
    "pdf": ("pypdfium2",),
    "tables": ("openpyxl", "pyarrow"),
    "redis": ("redis",),
    "datatrove": ("datatrove",),
}


class MissingExtraError(ImportError):
    pass


def _is_installed(module: str) -> bool:
    try:
        return sys.modules.get(module) is not None or find_spec(module) is not None
    except ModuleNotFoundError:  # of the package above it
        return False


@cache  # codecs ask for each page
def require(extra: str, purpose: str) -> None:
    """Raise with one line that says how to install an extra, unless it is there."""
    if not all(map(_is_installed, _MODULES[extra])):
        raise MissingExtraError(
            f"{purpose} needs the {extra} extra: in a clone of the project, pip install '.[{extra}]'"
        )
