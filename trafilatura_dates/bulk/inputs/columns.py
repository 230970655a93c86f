"""Which columns of a table hold the URLs, the documents and their times of saving."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from .sheets import Row, Sheet, is_empty, is_markup, names_urls
from .urls import is_url

# Headings, as `_words` gives them.
_THE_PAGES = re.compile(
    r"(?:(?:page|article|story|post|document|doc|item|target|news|web) ?)?(?:urls?|uri|links?|href|address|permalink)"
)
_ANOTHER_THINGS = re.compile(
    r"\b(?:outlet|image|img|photo|picture|thumb|logo|icon|avatar|(?:web ?)?site|home|domain|host|publisher|author"
    r"|profile|feed|rss|refer|archive|licen[cs]e|parent)"
)
_SAVED = re.compile(
    r"(?:(?:date|time) )?(?:fetch|crawl|warc|captur|retriev|scrap|access|download|sav)(?:e|ed)? ?"
    r"(?:at|on|date|time|timestamp)?|timestamp"
)
_DEEP_LINK = re.compile(r"(?://|^)[^/\s]+/[^/\s]")
_MEDIA = re.compile(r"\.(?:jpe?g|png|gif|webp|avif|svg|ico|mp[34])(?:\?|$)", re.IGNORECASE)
_WHOLE_PAGE = re.compile(r"<(?:!doctype|html|head|body)\b", re.IGNORECASE)
_SNIFFED = 1024
_MOST_COLUMNS = 16_384  # as in Excel


class Wishes(NamedTuple):
    """The names that the user gave. An empty one asks for no such column."""

    url: str | None = None
    html: str | None = None
    fetched_at: str | None = None
    sheet: str | None = None


class Columns(NamedTuple):
    url: int | None
    html: int | None
    fetched_at: int | None
    other_urls: Sequence[int] = ()  # that hold URLs too
    tied: Sequence[int] = ()  # that are as likely as the chosen one to be meant


def _words(heading: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).lower()))


def listed(sheet: Sheet, columns: Sequence[int]) -> str:
    return ", ".join(f'"{sheet.name_of(column)}"' for column in columns)


def _named(sheet: Sheet, width: int, name: str, flag: str) -> int | None:
    """Go by the very name, then in any case and spacing, then by the column's number."""
    if not name:
        return None
    if place := re.fullmatch(r"column:([1-9]\d{0,5})", name):  # for a table whose headings are numbers too
        return int(place[1]) - 1
    for same in (str, _words):
        if found := [column for column in range(width) if same(sheet.name_of(column)) == same(name)]:
            if len(found) > 1:
                raise ValueError(f'{flag}: columns {found[0] + 1} and {found[1] + 1} are both "{name}". Give a number')
            return found[0]
    if name.isdecimal() and 0 < int(name) <= width:
        return int(name) - 1
    raise ValueError(f'{flag}: there is no column "{name}". There are {listed(sheet, range(width))}')


def _most(outcomes: Sequence[object]) -> bool:
    return bool(outcomes) and 2 * sum(map(bool, outcomes)) >= len(outcomes)


def _url_points(heading: str, urls: list[str]) -> int:
    is_deep = _most([_DEEP_LINK.search(url) and not _MEDIA.search(url) for url in urls])
    return is_deep + bool(_THE_PAGES.fullmatch(heading)) - bool(_ANOTHER_THINGS.search(heading))


def _url_columns(sheet: Sheet, sample: Sequence[Row], width: int) -> tuple[list[int], list[int]]:
    """Return the columns that hold URLs from the likeliest down, and those that tie with the first."""
    cells = [[row.address(column) for row in sample] for column in range(width)]
    urls = [list(filter(is_url, column)) for column in cells]
    points, most = {}, max(map(len, urls), default=0)
    for column, found in enumerate(urls):
        heading, filled = sheet.name_of(column), sum(not is_empty(cell) for cell in cells[column])
        is_full = 2 * len(found) >= max(filled, most)
        if (found and (is_full or names_urls(heading))) or (names_urls(heading) and not most):
            points[column] = _url_points(_words(heading), found)
    ranked = sorted(points, key=lambda column: -points[column]) or [c for c in range(width) if urls[c]]
    tied = [c for c in ranked[1:] if points.get(c) == points.get(ranked[0]) and urls[c] != urls[ranked[0]]]
    return ranked, tied


def _html_columns(sheet: Sheet, sample: Sequence[Row], width: int, has_urls: bool) -> list[int]:
    """Beside a column of URLs, a snippet such as "<p>Summary</p>" is no document."""
    named, others = [], []
    for column in range(width):
        cells = [cell for row in sample if not is_empty(cell := row.cell(column))]
        starts = [c[:_SNIFFED].decode("latin-1") if isinstance(c, bytes) else str(c)[:_SNIFFED] for c in cells]
        if "html" in _words(sheet.name_of(column)).split() and not any(map(is_url, starts)):
            is_text = all(isinstance(cell, (str, bytes)) for cell in cells)
            named += [column] * (is_text and (any("<" in start for start in starts) or not has_urls))
        elif _most([_WHOLE_PAGE.search(s) or s.startswith("%PDF-") or (is_markup(s) and not has_urls) for s in starts]):
            others.append(column)
    return named or others


def choose(sheet: Sheet, sample: Sequence[Row], wishes: Wishes) -> Columns:
    """Raise ValueError for a wish that cannot be met."""
    if sheet.kind == "list":
        return Columns(0, None, None)
    width = max([len(sheet.names), *(len(row.cells) for row in sample)])
    if width > _MOST_COLUMNS:
        raise ValueError(f"it is over the limit of {_MOST_COLUMNS:,} columns")
    ranked, tied = _url_columns(sheet, sample, width)
    url = ranked[0] if ranked else None
    if wishes.url is not None:
        url, tied = _named(sheet, width, wishes.url, "--url-column"), []
    if wishes.html is not None:
        html = _named(sheet, width, wishes.html, "--html-column")
    elif len(found := _html_columns(sheet, sample, width, url is not None)) > 1:
        raise ValueError(f"{listed(sheet, found)} all hold pages. Name one with --html-column")
    else:
        html = found[0] if found else None
    if wishes.fetched_at is not None:
        saved = _named(sheet, width, wishes.fetched_at, "--fetched-at-column")
    else:
        # A URL is fetched now, whenever the table's author saw it.
        columns = [c for c in range(width) if html is not None and _SAVED.fullmatch(_words(sheet.name_of(c)))]
        saved = min(columns, key=lambda column: _words(sheet.name_of(column)) == "timestamp", default=None)
    return Columns(url, html, saved, [column for column in ranked if column != url], tied)
