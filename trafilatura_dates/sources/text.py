"""Dates that a reader sees. Their element and label decide which source they count as."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from operator import attrgetter

from ..model import Candidate, DatePrecision, DateSource
from ..page import Page
from ..page.body import Body
from ..page.places import Place
from ..page.text import BORDER
from ..page.trees import Element
from ..parsing.labels import LONGEST_CONTEXT, label_after, mentions
from ..parsing.relative import find_relative
from ..parsing.shapes import Found
from .attributes import attribute_dates
from .labelling import column_label, is_adjacent, label_at, label_sign, role_at, subject_of

_TAG_SOURCES = {"time": DateSource.TIME, "abbr": DateSource.ABBR, "title": DateSource.TITLE, "h1": DateSource.TITLE}
_DATE_CUES = frozenset(("date", "time", "published", "modified", "byline"))
_PROSE = 110  # characters around a date, beyond which it is part of a sentence
_LENGTHS = ((1, "none"), (14, "few"), (45, "some"), (_PROSE, "line"), (300, "sentence"))
_BEFORE_HEADLINE, _AFTER_HEADLINE, _AT_END, _PARTIAL = 5, 14, 4, 4  # how many dates are looked at
_MOST_LABEL_CHECKS = 40
_CLAUSE = 24  # characters between two dates
_START = attrgetter("start")
_DENSE_SCRIPT = re.compile("[\u3040-\u9fff\uac00-\ud7af]")
_SENTENCE = frozenset(("around:sentence-goes-on", "around:ends-sentence"))
_READING_TIME = re.compile(r"\d ?min|[Cc]omment|[Kk]omment|[Vv]iews|[Ss]hare")


def _source(element: Element, place: Place, labelled: bool) -> DateSource:
    for holder in (element, place.parent):
        if holder is not None and holder.tag in _TAG_SOURCES:
            return _TAG_SOURCES[holder.tag]
    if labelled:
        return DateSource.LABELLED_TEXT
    marked = not _DATE_CUES.isdisjoint(place.own) or not _DATE_CUES.isdisjoint(place.parents)
    return DateSource.ELEMENT if marked else DateSource.TEXT


def _width(text: str) -> int:
    """A Chinese, Japanese or Korean character says as much as three letters."""
    return len(text) + 2 * len(_DENSE_SCRIPT.findall(text, 0, 200))


def _own_clause(body: Body, found: Found, start: int, end: int) -> tuple[int, int]:
    """Narrow a line such as "Received …, revised …, published …" to one date and its label."""
    index = bisect_left(body.written, found.start, key=_START)
    if index and max(start, found.start - _CLAUSE) <= body.written[index - 1].end <= found.start:
        start = body.written[index - 1].end
    if index + 1 < len(body.written) and found.end <= body.written[index + 1].start <= min(end, found.end + _CLAUSE):
        end = found.end if body.text.string[found.end] in ",;." else end
    return start, end


def _surroundings(body: Body, found: Found, node: int, start: int, end: int) -> tuple[list[str], bool]:
    """Signs from the text around a date, and whether it stands in prose."""
    text = body.text
    last = text.node_at(found.end - 1)
    before, after = found.start - start, end - found.end
    if before + after > 4 and _DENSE_SCRIPT.search(text.nodes[node]):
        before, after = (
            _width(text.string[found.start - before : found.start]),
            _width(text.string[found.end : found.end + after]),
        )
    around = before + after
    signs = ["around:" + next((name for most, name in _LENGTHS if around <= most), "paragraph")]
    previous = text.nodes[node - 1] if node else ""
    following = text.nodes[last + 1] if last + 1 < len(text.nodes) else ""
    # A link or bold date in a sentence is a text node of its own.
    flows_in = len(previous) > 50 and previous[-1].islower() and (following[:1].islower() or following[:1] in ".,;)")
    in_prose = around > _PROSE or flows_in
    if flows_in:
        signs.append("around:inline")
    if last > node:
        signs.append("written:split")
    if around > 45:
        signs.append("around:opens" if before <= 30 else "around:closes" if after <= 2 else "around:inside")
    rest = text.string[found.end : found.end + 32]
    if around > 14 and rest[:1] == "." and before > 14:
        signs.append("around:ends-sentence")
    elif after > 14 and ((rest[:1] == " " and rest[1:2].islower()) or "。" in rest or _DENSE_SCRIPT.match(rest)):
        signs.append("around:sentence-goes-on")
    elif after <= 1 and before < 40 and text.string[max(0, found.start - 2) : found.start] == ", ":
        signs.append("around:signature")
    if not in_prose:
        if (label := label_after(rest)) and label.distance <= 1:
            signs.append(f"then:{label.kind}")
        if _READING_TIME.search(rest):
            signs.append("then:counter")
    return signs, in_prose


def _report(page: Page, found: Found) -> Iterator[Candidate]:
    body = page.body
    node = body.text.node_at(found.start)
    element = body.text.element_of(node)
    place = body.places.of(element)
    if place.silent:
        return
    label = column_label(element) or label_at(body, found.start)
    start, end = body.text.start_of(node), body.text.start_of(body.text.node_at(found.end - 1) + 1) - 1
    if label and label.kind in ("published", "modified") and is_adjacent(label):
        start, end = _own_clause(body, found, start, end)
    signs, in_prose = _surroundings(body, found, node, start, end)
    before = body.text.string[max(start, found.start - LONGEST_CONTEXT) : found.start]
    if label:
        if label.kind in ("published", "modified"):
            subject = subject_of(label, before, body.text.string[end - 1] in ".。" or not _SENTENCE.isdisjoint(signs))
            if subject == "this-page":
                signs, in_prose = [sign for sign in signs if not sign.startswith("around:")], False
            elif subject is None and is_adjacent(label):
                signs = [sign for sign in signs if sign != "around:ends-sentence"]
            signs += [f"subject:{subject}"] * bool(subject)
            signs += ["label:first"] * (subject != "other" and mentions("first", before))
        signs.append(label_sign(label, in_prose or "subject:other" in signs))
    elif before.rstrip().endswith((":", "：")):
        signs.append("label:unknown")
    role = role_at(label, place, in_prose)
    labelled = (
        label is not None and label.kind in ("published", "modified", "date") and (is_adjacent(label) or not in_prose)
    )
    source = _source(element, place, labelled)
    if page.options.extensive or source is not DateSource.TEXT or found.stamp.form == "iso":
        matched = " ".join(body.text.string[found.start : found.end].replace(BORDER, " ").split())
        yield Candidate(found.stamp, source, role, matched, signs.copy(), element, found.start)
    for holder in (element, place.parent):
        if holder is not None and not in_prose:
            yield from attribute_dates(page, holder, found.start, signs)


def _worth_a_look(body: Body, dates: list[Found]) -> list[Found]:
    """On a page full of dates, keep those around the headline and at the end."""
    if len(dates) <= _BEFORE_HEADLINE + _AFTER_HEADLINE + _AT_END:
        return dates.copy()
    anchor = body.headline.start if body.headline else 0
    first = max(0, sum(found.start < anchor for found in dates) - _BEFORE_HEADLINE)
    near = range(first, first + _BEFORE_HEADLINE + _AFTER_HEADLINE)
    rest = [index for index in range(len(dates) - _AT_END) if index not in near]
    labelled = islice((index for index in rest[:_MOST_LABEL_CHECKS] if _has_own_label(body, dates[index])), _AT_END)
    return [
        dates[index]
        for index in sorted({*near, *labelled, *range(len(dates) - _AT_END, len(dates))})
        if index < len(dates)
    ]


def _has_own_label(body: Body, found: Found) -> bool:
    label = label_at(body, found.start)
    return label is not None and label.kind in ("published", "modified") and is_adjacent(label)


def _partial(body: Body) -> Iterator[Found]:
    """Months and years count only with a label, or a month alone in its element."""
    for found in body.partial[:100]:
        spare = len(body.text.nodes[body.text.node_at(found.start)]) - (found.end - found.start)
        alone = spare < 3 and found.stamp.precision is DatePrecision.MONTH
        if alone or (2 < spare < 45 and _has_own_label(body, found)):
            yield found


def _relative(body: Body, now: datetime) -> Iterator[Found]:
    text = body.text
    dated = {text.node_at(end) for found in (*body.written, *body.partial) for end in (found.start, found.end - 1)}
    first = max(0, text.node_at(body.headline.start) - 15) if body.headline else 0
    for node in range(first, min(len(text.nodes), first + 400)):
        if (
            node not in dated
            and len(text.nodes[node]) <= 80
            and (found := find_relative(text.nodes[node], body.locale, now))
        ):
            # "Today" is a date only with a time or a label; alone it is a menu item.
            found = Found(found.stamp, found.start + text.start_of(node), found.end + text.start_of(node))
            if (
                "today" not in found.stamp.doubts
                or found.stamp.precision is DatePrecision.TIME
                or _has_own_label(body, found)
            ):
                yield found


def visible_text(page: Page) -> Iterator[Candidate]:
    body = page.body
    dates = _worth_a_look(body, body.written)
    if page.options.fetched_at:
        dates += islice(_relative(body, page.options.fetched_at), _AFTER_HEADLINE)
    for found in dates:
        yield from _report(page, found)


def partial_dates(page: Page) -> Iterator[Candidate]:
    for found in islice(_partial(page.body), _PARTIAL):
        yield from _report(page, found)
