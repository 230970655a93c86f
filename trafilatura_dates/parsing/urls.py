"""Dates in URLs."""

from __future__ import annotations

import re

from ..caches import cached
from ..model import DatePrecision, Stamp
from .calendars import make_day
from .vocabulary import month_in

_YEAR = r"(?P<year>19[789]\d|20\d\d)"
# The shape's name and its pattern, most telling first.
_SHAPES = tuple(
    (name, re.compile(pattern, re.ASCII))
    for name, pattern in (
        ("folders", rf"/{_YEAR}/(?P<month>\d\d?|[A-Za-z]{{3,9}})/(?P<day>\d\d?)(?=[/?.]|$)"),
        ("segment", rf"[/=]{_YEAR}([-_/.])(?P<month>\d\d?)[-_/.](?P<day>\d\d?)(?!\d)"),
        ("folders", rf"/{_YEAR}/?(?P<month>\d\d)/?(?P<day>\d\d)/"),
        ("slug", rf"(?<!\d){_YEAR}([-_])(?P<month>\d\d?)\2(?P<day>\d\d?)(?!\d)"),
        ("compact", rf"(?<!\d){_YEAR}(?P<month>\d\d)(?P<day>\d\d)(?!\d)"),
        ("slug", rf"(?<!\d)(?P<day>\d\d?)[-_/](?P<month>[A-Za-z]{{3,9}})[-_/]{_YEAR}(?!\d)"),
        ("slug", rf"(?<![A-Za-z])(?P<month>[A-Za-z]{{3,9}})[-_/](?P<day>\d\d?)[-_/]{_YEAR}(?!\d)"),
        ("day-first", rf"(?<!\d)(?P<day>\d\d)([-_/.])(?P<month>\d\d)\2{_YEAR}(?!\d)"),
        ("day-first", rf"(?<!\d)(?P<month>\d\d)([-_/.])(?P<day>\d\d)\2{_YEAR}(?!\d)"),
        ("in-number", rf"(?<![\da-f]){_YEAR}(?P<month>\d\d)(?P<day>\d\d)\d{{1,12}}(?![\da-f])"),
        ("month", rf"/{_YEAR}[/-]?(?P<month>\d\d|[A-Za-z]{{3,9}})/(?!\d\d?/)"),
    )
)
_ANY_YEAR = re.compile(_YEAR)
_ARCHIVE = re.compile(
    r"https?://[^/]+(?:/[\w-]+){0,3}?/\d{4,14}(?:[a-z]{2}_|\*)?/((?:https?:/|www\.).+)", re.IGNORECASE
)
_HOST = re.compile(r"(?:[A-Za-z]+:)?(?://?([^/?#]*))?")
_LONGEST_URL = 2000


def original_url(url: str) -> str:
    """Look through the address of an archived copy to that of the page."""
    url = url.strip()[:_LONGEST_URL]
    match = _ARCHIVE.match(url) if url.find("http", 8) > 0 or url.find("/www.", 9) > 0 else None
    if not match:
        return url
    return f"http://{match[1]}" if match[1].lower().startswith("www.") else match[1]


@cached(16)
def split_url(url: str) -> tuple[str, str]:
    """Return the host and the rest. Unlike urlsplit, this accepts any text."""
    if url.startswith("/") and not url.startswith("//"):
        return "", url
    match = _HOST.match(url)
    assert match  # every part is optional
    return (match[1] or "").rpartition("@")[2].partition(":")[0].lower(), url[match.end() :].partition("#")[0]


def read_url(url: str, languages: tuple[str, ...] = ()) -> Stamp | None:
    """Return the date in a URL's path or query; its `form` names the shape."""
    path = split_url(url[:_LONGEST_URL])[1]
    if not _ANY_YEAR.search(path):
        return None
    for name, pattern in _SHAPES:
        for match in pattern.finditer(path):
            month, day = match["month"], match.groupdict().get("day")
            named = None if month.isdigit() else month_in(month, languages, False)
            number = int(month) if month.isdigit() else named.number if named else 0
            if value := make_day(int(match["year"]), number, int(day or 1)):
                return Stamp(value, DatePrecision.DAY if day else DatePrecision.MONTH, name)
    return None
