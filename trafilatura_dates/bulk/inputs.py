"""The command's arguments as a stream of items, in an order that is the same on every run."""

from __future__ import annotations

import os
import re
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO

from ..extras import require
from ..page.decoding import MAX_BYTES
from .media import starts_like_page
from .records import Item
from .url_lists import read_list, url_item

_PAGE_NAME = re.compile(r"\.(?:[sx]?html?|warc)(?:\.gz)?$", re.IGNORECASE)
_WARC_NAME = re.compile(r"\.warc(?:\.gz)?$", re.IGNORECASE)
_OTHER_NAME = re.compile(r"\.(?:css|js|json|jsonl|svg|xml|md|txt|csv|py)$", re.IGNORECASE)
_HAS_SCHEME = re.compile(r"[a-z][a-z0-9+.-]+://|www\.", re.IGNORECASE)
_SNIFFED = 4096  # bytes


def printable_name(path: str | Path) -> str:
    """A file's name as valid text, whatever bytes it holds."""
    return os.fsencode(path).decode("utf-8", "backslashreplace")


def unreadable(path: str | Path, error: OSError) -> Item:
    return Item(printable_name(path), error=f"cannot read: {error.strerror or error}")


def _or_else(items: Iterator[Item], name: str, problem: str) -> Iterator[Item]:
    """No input may pass without a row."""
    yield next(items, None) or Item(name, error=problem)
    yield from items


def _is_warc(start: bytes) -> bool:
    with suppress(zlib.error):
        start = zlib.decompressobj(wbits=31).decompress(start, 5)
    return start.startswith(b"WARC/")


def _from_stream(stream: IO[bytes], name: str) -> Iterator[Item]:
    start = stream.read(_SNIFFED)
    if not (_is_warc(start) or _WARC_NAME.search(name)):
        yield Item(name, content=start + stream.read(MAX_BYTES + 1 - len(start)))
        return
    require("bulk", "Reading WARC files")
    from .warcs import read_warc

    with ExitStack() as stack:
        if not stream.seekable():
            copy = stack.enter_context(tempfile.TemporaryFile())
            copy.write(start)
            shutil.copyfileobj(stream, copy)
            stream = copy
        yield from _or_else(read_warc(stream, name), name, "no HTML pages in this WARC file")


def _from_file(path: str | Path) -> Iterator[Item]:
    try:
        with open(path, "rb") as file:
            yield from _from_stream(file, printable_name(path))
    except OSError as error:
        yield unreadable(path, error)


def _is_page(path: Path) -> bool:
    """Go by the name; crawlers also save pages as "index.php" or with no suffix, so look into those."""
    if _PAGE_NAME.search(path.name):
        return True
    if _OTHER_NAME.search(path.name) or not path.is_file():
        return False
    try:
        with path.open("rb") as file:
            return starts_like_page(file.read(_SNIFFED))
    except OSError:
        return True  # so that it is reported


def _walk(folder: Path) -> Iterator[Item]:
    try:
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError as error:
        yield unreadable(folder, error)
        return
    for path in paths:
        if path.is_dir():
            yield from () if path.is_symlink() else _walk(path)
        elif _is_page(path):
            yield from _from_file(path)


def read_argument(argument: str) -> Iterator[Item]:
    """Read a file, a folder or "-", or name a URL to fetch."""
    if argument == "-":
        return _from_stream(sys.stdin.buffer, "-")
    if os.path.isdir(argument):
        return _or_else(_walk(Path(argument)), printable_name(argument), "no HTML or WARC files in this folder")
    if _HAS_SCHEME.match(argument) and not os.path.exists(argument):
        return iter([url_item(printable_name(argument))])
    return _from_file(argument)


def read_url_list(path: str) -> Iterator[Item]:
    name = printable_name(path)
    try:
        with open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-") as file:
            yield from _or_else(read_list(file, name), name, "no URLs in this list")
    except OSError as error:
        yield unreadable(path, error)
