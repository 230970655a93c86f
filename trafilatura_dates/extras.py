"""Optional dependencies."""

from __future__ import annotations

import sys
from functools import cache
from importlib.util import find_spec

# Each is imported and installed by the same name.
_PACKAGES = {
    "bulk": ["aiohttp", "brotli", "justext", "platformdirs", "protego", "warcio"],
    "pdf": ["pypdfium2"],
    "tables": ["openpyxl", "pyarrow"],
    "redis": ["redis"],
    "datatrove": ["datatrove"],
}
if sys.version_info < (3, 14):
    _PACKAGES["bulk"].append("backports.zstd")


class MissingExtraError(ImportError):
    pass


def _is_installed(module: str) -> bool:
    try:
        return sys.modules.get(module) is not None or find_spec(module) is not None
    except ModuleNotFoundError:  # of the package above it
        return False


@cache  # codecs ask for each page
def require(extra: str, purpose: str) -> None:
    """Raise with one line that names an extra's missing packages, which serves however this one was installed."""
    if missing := [package for package in _PACKAGES[extra] if not _is_installed(package)]:
        names = " ".join(missing).replace("datatrove", '"datatrove[io]"')
        raise MissingExtraError(f"{purpose} needs packages of the {extra} extra that are missing: pip install {names}")
