"""The command's arguments as a stream of items, in an order that is the same on every run."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from ..page.decoding import MAX_BYTES
from .records import Item

_PAGE_NAME = re.compile(r"\.(?:[sx]?html?)(?:\.gz)?$", re.IGNORECASE)
_OTHER_NAME = re.compile(r"\.(?:css|js|json|jsonl|svg|xml|md|txt|csv|py)$", re.IGNORECASE)
_PAGE_START = re.compile(rb"<(?:!doctype html|html|head|body)[\s>]", re.IGNORECASE)


def printable_name(path: str | Path) -> str:
    """A file's name as valid text, whatever bytes it holds."""
    return os.fsencode(path).decode("utf-8", "backslashreplace")


def unreadable(path: str | Path, error: OSError) -> Item:
    return Item(printable_name(path), error=f"cannot read: {error.strerror or error}")


def _from_file(path: str | Path) -> Iterator[Item]:
    try:
        with open(path, "rb") as file:
            yield Item(printable_name(path), content=file.read(MAX_BYTES + 1))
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
            return bool(_PAGE_START.search(file.read(1024)))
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


def _from_folder(folder: str) -> Iterator[Item]:
    items = _walk(Path(folder))
    yield next(items, None) or Item(printable_name(folder), error="no HTML files in this folder")
    yield from items


def read_argument(argument: str) -> Iterator[Item]:
    if argument == "-":
        return iter([Item("-", content=sys.stdin.buffer.read(MAX_BYTES + 1))])
    return _from_folder(argument) if os.path.isdir(argument) else _from_file(argument)
