"""Dates that need the day on which the page was saved: "3 hours ago", "yesterday", "8 March"."""

from __future__ import annotations

import re
from datetime import datetime, timedelta
from typing import NamedTuple

from ..caches import cached
from ..model import DatePrecision, Stamp
from .calendars import make_day
from .clock import add_clock
from .locales import Locale
from .shapes import Found
from .vocabulary import language_tables, month_ending, month_starting

_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 604800, "month": 2629800, "year": 31557600}
_PRECISIONS = {"week": DatePrecision.MONTH, "month": DatePrecision.MONTH, "year": DatePrecision.YEAR}
_NUMBER_GROUP = re.compile(r"\(\\d[^)]*\)")
_DAY_NUMBER = re.compile(r"(?<![\d:.,/-])(\d\d?)(?:st|nd|rd|th|er|\.(?!\d))?(?![\d:/])(?: de | of )?")
_MONTH_AND_DAY = re.compile(r"(?<![\d年년])(\d\d?) ?[月월] ?(\d\d?) ?[日일号]")
_ENGLISH_ARTICLE = re.compile(r"\b(?:an?|one)(?= \w+ ago)", re.IGNORECASE)


class _Phrase(NamedTuple):
    pattern: re.Pattern[str]
    unit: str
    amount: int | None  # None: the pattern's group holds it


@cached(64)
def _phrases(language: str) -> tuple[_Phrase, ...]:
    """Build patterns from dateparser's phrases, and from its words for units and "ago"."""
    rows: dict[str, tuple[str, int | None]] = {}
    for table in language_tables(language):
        for meaning, patterns in table.get("relative-type-regex", {}).items():
            if meaning.endswith("ago") and meaning.split()[1] in _SECONDS:
                for pattern in patterns:
                    rows[_NUMBER_GROUP.sub(r"(\\d{1,3})", pattern).replace(" ", " ?")] = meaning.split()[1], None
        if ago := "|".join(map(re.escape, table.get("ago", ()))):
            for unit in _SECONDS:
                if names := "|".join(map(re.escape, table.get(unit, ()))):
                    rows[rf"(\d{{1,3}}) ?(?:{names})\.? ?(?:{ago})"] = unit, None
                    rows[rf"(?:{ago}) (\d{{1,3}}) ?(?:{names})"] = unit, None
        for days in (2, 1, 0):
            for word in table.get("relative-type", {}).get(f"{days} day ago", ()):
                rows[re.escape(word)] = "day", days
    # Latin and Cyrillic words must stand whole; other scripts put no spaces between words.
    edge = "[\\dA-Za-z\u00c0-\u052f]"
    return tuple(
        _Phrase(re.compile(f"(?<!{edge})(?:{pattern})(?![A-Za-z\u00c0-\u052f])", re.IGNORECASE), *meaning)
        for pattern, meaning in rows.items()
    )


def _time_ago(text: str, locale: Locale, now: datetime) -> Found | None:
    text = _ENGLISH_ARTICLE.sub(lambda match: "1".rjust(len(match[0])), text)
    for language in dict.fromkeys((*locale.languages, "en")):
        for pattern, unit, count in _phrases(language):
            if not (match := pattern.search(text)):
                continue
            try:
                value = now - timedelta(seconds=_SECONDS[unit] * (int(match[1]) if count is None else count))
            except OverflowError:
                return None
            precision = _PRECISIONS.get(unit, DatePrecision.DAY)
            month = 1 if precision is DatePrecision.YEAR else value.month
            day = datetime(value.year, month, value.day if precision is DatePrecision.DAY else 1)
            return Found(Stamp(day, precision, "relative", ("today",) if count == 0 else ()), *match.span())
    return None


def _without_year(text: str, locale: Locale, now: datetime) -> Found | None:
    if match := _MONTH_AND_DAY.search(text):
        month, day, (start, end) = int(match[1]), int(match[2]), match.span()
    else:
        for match in _DAY_NUMBER.finditer(text):
            day, (start, end) = int(match[1]), match.span()
            if named := month_starting(text[end : end + 24], locale.languages, False):
                end += len(text[end:]) - len(text[end:].lstrip().partition(" ")[2])
            elif named := month_ending(text[max(0, start - 24) : start], locale.languages, False):
                start = text.rfind(" ", 0, max(0, start - 1)) + 1
            if named and named.calendar == "gregorian":
                month = named.number
                break
        else:
            return None
    # The latest such day that is not after the visit, with a day's grace for zones.
    for year in range(now.year + 1, now.year - 8, -1):
        value = make_day(year, month, day)
        if value and value.toordinal() <= now.toordinal() + 1:
            return Found(Stamp(value, DatePrecision.DAY, "yearless"), start, end)
    return None


def find_relative(text: str, locale: Locale, now: datetime) -> Found | None:
    """Return the relative or year-less date in a short text that holds no year."""
    found = _time_ago(text, locale, now) or _without_year(text, locale, now)
    if found and found.stamp.precision is DatePrecision.DAY:
        return Found(*add_clock(found.stamp, text, 0, found.start, found.end, locale.languages))
    return found
