"""Dates in attributes: <time datetime>, microdata, RDFa, microformats, tooltips and data-*."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from ..model import Candidate, DatePrecision, DateRole, DateSource, Stamp
from ..page import Page
from ..page.trees import Element, attributes_of
from ..parsing.keys import key_kind, role_of
from ..parsing.labels import label_before
from ..parsing.values import read_value
from ..parsing.written import find_written
from .labelling import label_at, label_sign, role_at

_TOOLTIPS = {
    "title",
    "aria-label",
    "data-title",
    "data-original-title",
    "data-tooltip",
    "data-bs-original-title",
    "data-tip",
}
_VALUES = {"datetime", "content", "data-datetime"}
_SOURCES = {"time": DateSource.TIME, "abbr": DateSource.ABBR, "meta": DateSource.META}
_LONGEST_TOOLTIP = 70
_TOOLTIP_SPARE = 30  # characters beside the date; more makes it a headline or caption
_MOST_OTHERS = 24
_HAS_YEAR = re.compile(r"\d{4}|\d[./]\d\d?[./]\d\d")
_ADDRESS = re.compile(r"^/|^http|\.[a-z]{3,4}$|^[a-z][\w-]*$")
_DATE_LIKE_VALUE = re.compile(r"(?:19|20)\d\d(?:[-/.年, ]|$|\d{4})|^1\d{9}(?:\d{3})?$")


def _tooltip(value: str, page: Page) -> tuple[Stamp | None, DateRole]:
    if len(value) <= _LONGEST_TOOLTIP:
        for found in find_written(value, page.body.locale):
            if found.stamp.precision >= DatePrecision.DAY and len(value) - (found.end - found.start) <= _TOOLTIP_SPARE:
                label = label_before(value[: found.start])
                return found.stamp, role_of(label.kind if label else None)
    return None, DateRole.UNSTATED


def _read(element: Element, page: Page) -> Iterator[tuple[Stamp, DateRole, str, str]]:
    """Yield each date with the role that its attribute gives it, the attribute, and a sign."""
    for name, value in attributes_of(element):
        if name in _TOOLTIPS:
            stamp, role = _tooltip(value, page) if _HAS_YEAR.search(value) else (None, DateRole.UNSTATED)
            if stamp:
                yield stamp, role, name, "tooltip"
            continue
        if name in _VALUES or (name == "value" and element.tag in ("data", "input")):
            key = element.get("itemprop") or element.get("property") or element.get("name") or ""
            kind = key_kind(key or element.get("id", "") if name == "value" else key)
            if name != "datetime" and kind is None and element.tag != "data":
                continue
            if element.tag == "input" and role_of(kind) is DateRole.UNSTATED:
                continue  # forms carry the time of the visit
            sign = "value"
        elif name != "class" and (kind := key_kind(name)):
            sign = "data"
        else:
            continue
        if kind != "other" and (stamp := read_value(value, page.body.locale)):
            yield stamp, role_of(kind), name, f"{sign}:{kind}" if kind else sign


def attribute_dates(
    page: Page, element: Element, offset: int = -1, shared: list[str] | None = None
) -> Iterator[Candidate]:
    """Yield the dates in an element's attributes, once. `shared` are the signs of a date in its text."""
    body = page.body
    if element in body.read_elements:
        return
    body.read_elements.add(element)
    dates = list(_read(element, page))
    if not dates or (place := body.places.of(element)).silent:
        return
    offset = body.text.offset_of(element) if offset < 0 else offset
    label = None
    if element.tag != "meta":
        own_words = re.match(r"\D{0,30}", (element.text or "").strip())
        label = (
            label_at(body, offset)
            if shared is not None
            else label_before(own_words[0] if own_words else "") or label_at(body, offset)
        )
    signs = shared if shared is not None else ["attribute:alone", *([label_sign(label)] if label else [])]
    tag = str(element.tag)
    source = _SOURCES.get(tag, DateSource.TIME if "time" in tag else DateSource.ELEMENT)
    for stamp, stated, name, sign in dates:
        role = role_at(label, place) if stated is DateRole.UNSTATED else stated
        if element.get("pubdate") is not None and role is DateRole.UNSTATED:
            role = DateRole.PUBLISHED
        detail = f"meta[itemprop={element.get('itemprop')}]" if tag == "meta" else f"{tag}[{name}]"
        yield Candidate(stamp, source, role, detail, [*signs, f"attribute:{sign}"], element, offset)


def date_elements(page: Page) -> Iterator[Candidate]:
    """Yield the dates of elements made for them, and of microdata in the body."""
    for element in page.body.marked:
        yield from attribute_dates(page, element)


def other_attributes(page: Page) -> Iterator[Candidate]:
    """Yield the dates in any other element's attributes."""
    holders = (
        element
        for element, value in page.body.attributes
        if len(value) <= _LONGEST_TOOLTIP and _DATE_LIKE_VALUE.search(value) and not _ADDRESS.search(value)
    )
    dates = (date for element in holders if element.tag != "meta" for date in attribute_dates(page, element))
    return islice(dates, _MOST_OTHERS)
