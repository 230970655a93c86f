"""A text file as a stream of lines."""

from __future__ import annotations

import io
from collections.abc import Iterator
from typing import Any

from w3lib.encoding import read_bom

from ...reading.decoding import MAX_BYTES, decode

LONGEST_LINE = 3 * MAX_BYTES  # a page at the limit, quoted and escaped
_SNIFFED = 1 << 16


def _wide_codec(start: bytes) -> str | None:
    """Recognise UTF-16 and UTF-32 by their mark, or UTF-16 by the NUL in each ASCII character."""
    if marked := read_bom(start)[0]:
        return None if marked == "utf-8" else marked[: len("utf-16")]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) // 4 and min(even, odd) < len(start) // 20:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def lines_of(stream: io.BufferedReader[Any]) -> Iterator[str]:
    """Yield the lines with their ends. A line past the limit is a ValueError."""
    start = stream.peek(_SNIFFED)[:_SNIFFED]
    wide, legacy = _wide_codec(start[:200]), decode(start)[0].lower().replace("utf-8", "cp1252")
    text = io.TextIOWrapper(stream, wide or "utf-8-sig", "replace" if wide else "surrogateescape", newline="")
    while line := text.readline(LONGEST_LINE + 1):
        if len(line) > LONGEST_LINE:
            raise ValueError(f"a line is over the limit of {LONGEST_LINE // 1_000_000} MB")
        try:
            line.encode()
        except UnicodeEncodeError:  # as Excel saves
            line = line.encode("utf-8", "surrogateescape").decode(legacy, "replace")
        yield line.replace("\0", "\ufffd")
