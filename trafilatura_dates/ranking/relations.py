"""Signs of how a candidate relates to the others: who agrees with it, and what repeats its markup."""

from __future__ import annotations

from collections import defaultdict
from datetime import date

from ..caches import cached
from ..model import Candidate, DatePrecision, DateRole, DateSource
from .context import bucket

_BYLINE = {"headline:after:0", "headline:after:1", "headline:before:0"}
_BEFORE_HEADLINE = frozenset(f"headline:before:{distance}" for distance in ("0", "1", "2", "more"))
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
_DAYS = ((1, "1"), (3, "3"), (8, "8"))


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


@cached(2048)
def _plain_signs(
    source: DateSource, role: DateRole, shown: bool, precision: DatePrecision, form: str
) -> tuple[str, ...]:
    where = "shown" if shown else "declared"
    signs = [f"source:{source.name.lower()}", f"role:{where}:{role.value}"]
    if precision is not DatePrecision.DAY:
        signs.append(f"precision:{where}:{precision.name.lower()}")
    if source not in (DateSource.URL, DateSource.IMAGE_URL, DateSource.PATTERN):
        signs.append(f"written:{where}:{form}")
    return tuple(signs)


def _own_signs(candidate: Candidate) -> list[str]:
    stamp = candidate.stamp
    shown = candidate.element is not None
    signs = [*candidate.signs, *_plain_signs(candidate.source, candidate.role, shown, stamp.precision, stamp.form)]
    if stamp.is_utc:
        signs.append("utc:night" if stamp.value.hour <= 4 or stamp.value.hour > 20 else "utc:day")
    if stamp.value.day == 1 and stamp.value.month == 1 and stamp.precision >= DatePrecision.DAY:
        signs.append("written:new-year")
    for doubt in stamp.doubts:
        signs.append(f"assumed:{doubt}")
    return signs


def relate_declared(candidates: list[Candidate]) -> tuple[list[list[str]], list[str]]:
    """Like `relate`, with the few signs that matter among declarations. Most pages get no further."""
    families = [_family(candidate, 1) for candidate in candidates]
    by_day: dict[date, list[str]] = {}
    for candidate, family in zip(candidates, families, strict=True):
        if candidate.stamp.precision >= DatePrecision.DAY and family not in by_day.setdefault(candidate.day, []):
            by_day[candidate.day].append(family)
    described = []
    for candidate, family in zip(candidates, families, strict=True):
        signs = _own_signs(candidate)
        if candidate.stamp.precision >= DatePrecision.DAY:
            for day, others in by_day.items():
                relation = "agrees" if day == candidate.day else "before" if candidate.day < day else "after"
                signs += [f"{relation}:{other}" for other in others if relation != "agrees" or other != family]
        described.append(list(dict.fromkeys(signs)) if len(by_day) > 2 else signs)
    return described, ["tier:declared", "days:" + bucket(len(by_day), _DAYS)]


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
    shapes: dict[object, dict[date, int]] = defaultdict(dict)
    for candidate in candidates:
        if candidate.shape is not None:
            shapes[candidate.shape][candidate.day] = shapes[candidate.shape].get(candidate.day, 0) + 1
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
    after = [c.offset for c in shown if _BEFORE_HEADLINE.isdisjoint(c.signs)]
    first_offset = min(after, default=None)

    first_published = min(
        (spans[family][0] for family in ("meta", "json-ld", "labelled") if family in spans), default=None
    )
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

    described = []
    for candidate, family in zip(candidates, families, strict=True):
        signs = _own_signs(candidate)
        if candidate.stamp.precision >= DatePrecision.DAY:
            day = candidate.day
            signs += day_signs[day]
            signs += [f"agrees:{other}" for other in sorted(by_day[day]) if other != family]
            if family in ("modified", "shown-modified") and first_published and first_published < day:
                signs.append("modifies-a-publication")
            if candidate.shape is not None:
                signs += _shape_signs(day, list(shapes[candidate.shape]), is_thread)
                if shapes[candidate.shape][day] > 3 and candidate.element is not None and not is_thread:
                    signs.append("repeats:same-day")
            if candidate.offset == first_offset:
                signs.append("place:first-after-headline")
        elif any(day.year == candidate.day.year and day.month == candidate.day.month for day in by_day):
            signs.append("precision:finer-exists")
        described.append(signs)
    page_signs = ["days:" + bucket(len(by_day), _DAYS)]
    # A modification speaks against a publication date only on a page that states none.
    is_published = any(c.role is DateRole.PUBLISHED for c in candidates)
    return described, page_signs + [f"has:{name}" for name in spans if not (is_published and "modified" in name)]
