"""Lists of URLs as people save them: plain lines, or a table with a URL column."""

from __future__ import annotations

import csv
import io
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple
from urllib.parse import urlsplit

from w3lib.encoding import read_bom

from ..records import Item

_SEPARATORS = "\t;,|"
_SAMPLE_LINES = 200
_LONGEST_URL = 8000
_LONGEST_LINE = 1_000_000
_LONGEST_CELL = 100_000  # under the csv module's limit
_MOST_LINES_IN_ROW = 1000
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?!\d+(?:[/?#]|$))", re.IGNORECASE)
_LOCAL_HOST = re.compile(r"localhost|[\d.]+|[\da-f]*:[\da-f:.]+")
_DOMAIN = re.compile(r"(?:[\w-]+\.)+(?:[^\W\d_]{2,}|xn--[\w-]+)\.?|\d+(?:\.\d+){3}|localhost|[\da-f]*:[\da-f:.]+")
_URL_HEADING = re.compile(r"(?:.{0,20}[ _-])?(?:urls?|uri|links?|href|address|website)", re.IGNORECASE)
_TRAILING_COMMENT = re.compile(r"\s#.*")
_INVISIBLE = " \t\r\n\xa0\ufeff\u200b"


class _Table(NamedTuple):
    separator: str
    column: int
    first_line: int  # of the data, counted from 0


def url_item(text: str, where: str = "") -> Item:
    """Return the item that fetches a URL, or says why it is none. `where` is its place in a list."""
    given = text.strip(_INVISIBLE)
    url = given.strip("\"'<>“”")
    guessed = not _SCHEME.match(url)
    try:
        parts = urlsplit("//" + url.removeprefix("//") if guessed else url)
        host, port = parts.hostname or "", parts.port
    except ValueError:
        host, port = "", None
    if not guessed and not url.lower().startswith(("http:", "https:")):
        problem = "only http and https URLs are fetched"
    elif not host or " " in host or (guessed and ("@" in parts.netloc or not _DOMAIN.fullmatch(host))):
        problem = "not a URL"
    elif len(url) > _LONGEST_URL or not url.replace("\u200c", "").isprintable():
        problem = "not a URL: too long, or with control characters"
    elif not guessed:
        return Item(given, url)
    else:
        # Servers at a bare address or an odd port seldom have a certificate.
        plain = port not in (None, 443) or (port is None and _LOCAL_HOST.fullmatch(host))
        return Item(given, f"{'http' if plain else 'https'}://{url.removeprefix('//')}", scheme_guessed=not plain)
    return Item(given[:_LONGEST_URL], error=f"{where}: {problem}" if where else problem)


def _is_blank(line: str) -> bool:
    line = line.strip(_INVISIBLE)
    return not line.strip(_SEPARATORS + '" ') or line.startswith("#")


def _url_score(cell: str) -> int:
    """A full URL outweighs a column of bare host names."""
    return 0 if url_item(cell).error else 2 if "://" in cell else 1


def _rows(lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Yield each row with its first line. A quotation mark that is never closed must not swallow the rows after it."""
    source, ahead, number = iter(lines), deque[str](), 0
    while True:
        ahead.extend(islice(source, _MOST_LINES_IN_ROW - len(ahead)))
        if not ahead:
            return
        reader = csv.reader(ahead, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells, used = next(reader), reader.line_num
        except csv.Error:
            cells, used = next(csv.reader([ahead[0][:_LONGEST_CELL]], delimiter=separator, skipinitialspace=True)), 1
        yield number, [cell.strip(_INVISIBLE) for cell in cells]
        number += used
        for _ in range(used):
            ahead.popleft()


def _is_noise(cells: list[str]) -> bool:
    """Whether a row is empty or a comment. A first column may also be headed "#"."""
    return not any(cells) or (cells[0].startswith("#") and not (cells[0] == "#" and any(cells[1:])))


def _as_table(sample: list[str], separator: str) -> tuple[int, _Table] | None:
    """Return how well the lines read as a table with this separator, and its layout."""
    rows = [(line, cells) for line, cells in _rows(sample, separator) if not _is_noise(cells)]
    first = next((index for index, (_, cells) in enumerate(rows) if any(map(_url_score, cells))), len(rows))
    data = [cells for _, cells in rows[first:]]
    for index, (line, cells) in reversed(list(enumerate(rows[:first]))):
        named = [column for column, cell in enumerate(cells) if _URL_HEADING.fullmatch(cell)]
        if named and (len(cells) > 1 or separator == "\t"):
            column = max(named, key=lambda column: _column_score(data, column))
            if _column_score(data, column) or not data:
                return 3 + len(cells), _Table(separator, column, rows[index + 1][0] if rows[index + 1 :] else line + 1)
    width = len(data[0]) if data else 0
    if width < 2 or sum(len(cells) == width for cells in data) < 0.8 * len(data):
        return None
    column = max(range(width), key=lambda column: _column_score(data, column))
    headed = first > 0 and len(rows[first - 1][1]) == width
    # URLs can hold commas and semicolons, so a line that starts with one needs another sign of being a row.
    plainly_rows = separator == "\t" or column > 0 or any(mark in sample[rows[first][0]].strip() for mark in '" ')
    if headed or plainly_rows:
        return 2 if headed else 1, _Table(separator, column, rows[first][0] if headed else 0)
    return None


def _column_score(rows: list[list[str]], column: int) -> int:
    return sum(_url_score(cells[column]) for cells in rows if column < len(cells))


def _table_items(lines: Iterable[str], table: _Table, name: str) -> Iterator[Item]:
    for line, cells in _rows(lines, table.separator):
        if line >= table.first_line and not _is_noise(cells):
            where = f"{name}, line {line + 1}"
            if table.column < len(cells) and cells[table.column]:
                yield url_item(cells[table.column], where)
            else:
                yield Item(table.separator.join(cells)[:200], error=f"{where}: no URL in column {table.column + 1}")


def _wide_codec(start: bytes) -> str | None:
    """Recognise UTF-16 and UTF-32 by their mark, or UTF-16 by the NUL in each ASCII character."""
    if marked := read_bom(start)[0]:
        return None if marked == "utf-8" else marked[: len("utf-16")]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) // 4 and min(even, odd) < len(start) // 20:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _lines(stream: io.BufferedReader) -> Iterator[str]:
    codec = _wide_codec(stream.peek(200)[:200])
    text = io.TextIOWrapper(stream, codec or "utf-8-sig", "replace" if codec else "surrogateescape")
    while line := text.readline(_LONGEST_LINE):
        try:
            line.encode()
        except UnicodeEncodeError:  # as Excel saves in Western Europe and the Americas
            line = line.encode("utf-8", "surrogateescape").decode("cp1252", "replace")
        yield line.replace("\0", "\ufffd")


def read_list(stream: io.BufferedReader, name: str) -> Iterator[Item]:
    """Yield one item for each line or row that is neither blank, a comment nor a heading."""
    if stream.peek(4)[:4] in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):
        yield Item(name, error="a spreadsheet or zip file: save the list as CSV or text")
        return
    lines = _lines(stream)
    sample = list(islice(lines, _SAMPLE_LINES))
    tables = [table for separator in _SEPARATORS if (table := _as_table(sample, separator))]
    if tables:
        yield from _table_items(chain(sample, lines), max(tables, key=lambda table: table[0])[1], name)
        return
    for number, line in enumerate(chain(sample, lines), 1):
        if not _is_blank(line):
            yield url_item(_TRAILING_COMMENT.sub("", line), f"{name}, line {number}")
