"""Optional dependencies."""

from __future__ import annotations

import sys
from functools import cache
from importlib.util import find_spec

# By the names that are imported.
_PACKAGES = {
    "bulk": ["aiohttp", "brotli", "justext", "platformdirs", "protego", "warcio"],
    "pdf": ["pypdfium2"],
    "tables": ["openpyxl", "pyarrow"],
    "redis": ["redis"],
    "datatrove": ["datatrove"],
    "langchain": ["langchain_core"],
    "llama-index": ["llama_index.core"],
    "haystack": ["haystack"],
    "mcp": ["mcp"],
    "spark": ["pyarrow", "pyspark"],
}
if sys.version_info < (3, 14):
    _PACKAGES["bulk"].append("backports.zstd")
# Where pip needs another name.
_INSTALLED_AS = {
    "datatrove": '"datatrove[io]"',
    "haystack": "haystack-ai",
    "langchain_core": "langchain-core",
    "llama_index.core": "llama-index-core",
    "pyspark": '"pyspark[sql]"',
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
    """Raise with one line that names an extra's missing packages, which serves however this one was installed."""
    if missing := [package for package in _PACKAGES[extra] if not _is_installed(package)]:
        names = " ".join(_INSTALLED_AS.get(package, package) for package in missing)
        raise MissingExtraError(f"{purpose} needs packages of the {extra} extra that are missing: pip install {names}")
