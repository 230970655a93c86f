"""Signs of how a candidate relates to the others: who agrees with it, and what repeats its markup."""

from __future__ import annotations

from collections import defaultdict
from datetime import date

from ..model import Candidate, DatePrecision, DateRole, DateSource
from .context import bucket

_BYLINE = {"headline:after:0", "headline:after:1", "headline:before:0"}
_ELSEWHERE = {
    "json-ld:listed",
    "json-ld:comment",
    "json-ld:site",
    "json-ld:media",
    "json-ld:nested",
    "script:beside-own",
}
_FAMILIES = {
    DateSource.URL: "url",
    DateSource.META: "meta",
    DateSource.JSON_LD: "json-ld",
    DateSource.SCRIPT: "script",
    DateSource.IMAGE_URL: "image",
    DateSource.PATTERN: "pattern",
    DateSource.COPYRIGHT: "copyright",
    DateSource.TITLE: "title",
}
_REPEATS = ((1, "1"), (2, "2"), (4, "4"), (9, "9"))
_TELLING = ("url", "meta", "json-ld", "byline", "labelled", "modified", "shown-modified")
_SOURCE_SIGNS = {source: f"source:{source.name.lower()}" for source in DateSource}


def _family(candidate: Candidate, repeats: int) -> str:
    """The kind of witness that a candidate is to the others."""
    if candidate.source in _FAMILIES:
        if not _ELSEWHERE.isdisjoint(candidate.signs) or (repeats > 2 and candidate.source is not DateSource.TITLE):
            return "elsewhere"
        return "modified" if candidate.role is DateRole.MODIFIED else _FAMILIES[candidate.source]
    if repeats > 2:
        return "repeated"
    if candidate.role is DateRole.MODIFIED:
        return "shown-modified"
    if candidate.role is DateRole.PUBLISHED:
        return "labelled"
    return "text" if _BYLINE.isdisjoint(candidate.signs) or "around:paragraph" in candidate.signs else "byline"


def _own_signs(candidate: Candidate) -> list[str]:
    stamp = candidate.stamp
    where = "shown" if candidate.element is not None else "declared"
    signs = [_SOURCE_SIGNS[candidate.source], f"role:{where}:{candidate.role.value}"]
    if stamp.precision is not DatePrecision.DAY:
        signs.append(f"precision:{where}:{stamp.precision.name.lower()}")
    if candidate.source not in (DateSource.URL, DateSource.IMAGE_URL, DateSource.PATTERN):
        signs.append(f"written:{where}:{stamp.form}")
    if stamp.is_utc:
        signs.append("utc:" + bucket(stamp.value.hour, ((4, "night"), (20, "day"))))
    if stamp.value.month == stamp.value.day == 1 and stamp.precision >= DatePrecision.DAY:
        signs.append("written:new-year")
    return signs + [f"assumed:{doubt}" for doubt in stamp.doubts]


def _shape_signs(day: date, days: list[date], is_thread: bool) -> list[str]:
    """`days` share one shape, in page order. Threads and comments run forwards, listings backwards."""
    signs = ["repeats:" + bucket(len(days), _REPEATS)]
    if len(days) > 1:
        first, oldest = day == days[0], day == min(days)
        signs.append("repeats:" + ("first-and-oldest" if first and oldest else "first" if first else "later"))
        if is_thread:
            signs.append("thread:opening" if first and oldest else "thread:first" if first else "thread:later")
    return signs


def relate(candidates: list[Candidate], admitted: list[bool], is_thread: bool) -> tuple[list[list[str]], list[str]]:
    """Return every sign of each admitted candidate, and the signs of the page as a whole.

    Dates out of bounds still count as repeats: a list of events is one even if most lie ahead.
    """
    shapes: dict[object, dict[date, None]] = defaultdict(dict)
    for candidate in candidates:
        if candidate.shape is not None:
            shapes[candidate.shape][candidate.day] = None
    candidates = [candidate for candidate, keep in zip(candidates, admitted, strict=True) if keep]
    families = [_family(candidate, len(shapes.get(candidate.shape, ()))) for candidate in candidates]
    by_day: dict[date, set[str]] = defaultdict(set)
    by_family: dict[str, list[date]] = defaultdict(list)
    months: dict[str, tuple[int, int]] = {}
    for candidate, family in zip(candidates, families, strict=True):
        if candidate.stamp.precision >= DatePrecision.DAY:
            by_day[candidate.day].add(family)
            by_family[family].append(candidate.day)
        elif candidate.stamp.precision is DatePrecision.MONTH and family in ("url", "image"):
            months[family] = candidate.day.year, candidate.day.month
    spans = {family: (min(by_family[family]), max(by_family[family])) for family in _TELLING if family in by_family}
    newest, oldest = max(by_day, default=None), min(by_day, default=None)
    shown = [
        c
        for c in candidates
        if c.offset >= 0 and c.stamp.precision >= DatePrecision.DAY and c.source is not DateSource.TITLE
    ]
    after = [c.offset for c in shown if not any(sign.startswith("headline:before") for sign in c.signs)]
    first_offset = min(after, default=None)
    copyright_year = max((c.day.year for c in candidates if c.source is DateSource.COPYRIGHT), default=None)

    day_signs: dict[date, list[str]] = {}
    for day, agreeing in by_day.items():
        signs = day_signs[day] = []
        for family, (earliest, latest) in spans.items():
            if family not in agreeing:
                signs.append(
                    f"before:{family}" if day < earliest else f"after:{family}" if day > latest else f"amid:{family}"
                )
        for family, month in months.items():
            signs.append(f"month-of-{family}:" + ("same" if month == (day.year, day.month) else "other"))
        if len(by_day) > 1:
            signs.append("page:newest" if day == newest else "page:oldest" if day == oldest else "page:middle")
        else:
            signs.append("page:only-day")
        if copyright_year:
            signs.append("copyright-age:" + bucket(copyright_year - day.year, ((-1, "future"), (0, "0"), (5, "5"))))

    described = []
    for candidate, family in zip(candidates, families, strict=True):
        signs = [*candidate.signs, *_own_signs(candidate)]
        if candidate.stamp.precision >= DatePrecision.DAY:
            day = candidate.day
            signs += day_signs[day]
            signs += [f"agrees:{other}" for other in sorted(by_day[day]) if other != family]
            if candidate.shape is not None:
                signs += _shape_signs(day, list(shapes[candidate.shape]), is_thread)
            if candidate.offset == first_offset:
                signs.append("place:first-after-headline")
        described.append(signs)
    page_signs = ["days:" + bucket(len(by_day), ((1, "1"), (3, "3"), (8, "8")))]
    return described, page_signs + [f"has:{family}" for family in spans]
