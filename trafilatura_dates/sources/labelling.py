"""The label and role of a date at some place in the visible text."""

from __future__ import annotations

import re
from bisect import bisect_right
from operator import attrgetter

from ..model import DateRole
from ..page.body import Body
from ..page.places import Place
from ..page.text import BORDER
from ..page.trees import Element
from ..parsing.labels import LONGEST_CONTEXT, Label, label_after, label_before, mentions

_ROLES = {"published": DateRole.PUBLISHED, "modified": DateRole.MODIFIED}
_LABEL_NODES = 4  # how many text nodes a label may stand before its date
_LONGEST_LABEL_NODE = 70
_ADJACENT = 1  # words between a label and its date
# Turkish, East Asian and Indic labels can follow their date; elsewhere only in brackets, or as a sentence's last word.
_TRAILING = re.compile(
    r"[\s\0]{0,3}(?:tarihinde|['’][dt][ae]|[(（]|को|[\u3040-\u9fff\uac00-\ud7af])|( [^\W\d]+)\.(?![^\s\0])"
)
_INTRODUCES = re.compile(r"[^\d]{0,14}\d|[^:：\0]{0,10}[:：]")
_OPEN_BRACKET = re.compile(r"[\s\0]*[(（][^)）]*")
_CLAUSE_BREAK = re.compile(r"[,.;|·•—–-]\s")
_WEEKDAY_COMMA = re.compile(r"\s\w+,\s$")
_LABEL_WORDS, _LABEL_LENGTH = 3, 32
_END = attrgetter("end")


def _trailing_label(body: Body, index: int, depth: int = 0) -> Label | None:
    """The label that follows the index-th date, unless it introduces the next one."""
    text, end = body.text.string, body.written[index].end
    if not (trailing := _TRAILING.match(text, end)):
        return None
    after = trailing[1] or text[end : end + 30]
    label = label_after(after.lstrip(BORDER + " ").partition(BORDER)[0].replace("tarihinde", ""))
    if label is None or label.kind not in _ROLES or label.distance > _ADJACENT:
        return None
    following = body.written[index + 1].start if index + 1 < len(body.written) else len(text)
    if following < min(end + LONGEST_CONTEXT, len(text)) and _OPEN_BRACKET.fullmatch(text, end, following):
        return None
    if _INTRODUCES.match(after):
        follows = following < min(end + 16, len(text))
        return label if follows and depth < 2 and _trailing_label(body, index + 1, depth + 1) else None
    return label


def _leading_label(body: Body, start: int, previous: int) -> Label | None:
    text, written = body.text, body.written
    floor = max(0, start - LONGEST_CONTEXT)
    if previous >= 0 and written[previous].end > floor:
        if _trailing_label(body, previous):
            return None
        floor = written[previous].end
    # Neither the title, the headline nor the end of a paragraph is a label.
    node = first = text.node_at(start)
    while first > max(0, node - _LABEL_NODES) and len(text.nodes[first - 1]) <= _LONGEST_LABEL_NODE:
        first -= 1
    floor = max(floor, text.start_of(first))
    if body.headline and body.headline.end <= start:
        floor = max(floor, body.headline.end)
    if node > 0 and text.nodes[0] == body.title:
        floor = max(floor, text.start_of(1))
    return label_before(text.string[floor:start]) if floor < start else None


def label_at(body: Body, start: int) -> Label | None:
    """Return the label of the date that starts at an offset in the visible text."""
    if not body.text.nodes:
        return None
    index = bisect_right(body.written, start, key=_END)
    label = _leading_label(body, start, index - 1)
    if (label is None or label.kind not in _ROLES) and index < len(body.written) and body.written[index].start == start:
        return _trailing_label(body, index) or label
    return label


def column_label(cell: Element) -> Label | None:
    """Return the label in the heading right above a table's cell."""
    row = cell.getparent() if cell.tag == "td" else None
    if row is None or not 1 < len(row) < 8 or row[0].tag != "td" or (section := row.getparent()) is None:
        return None
    above = row.getprevious()
    if above is None and (head := section.getprevious()) is not None and head.tag == "thead" and len(head):
        above = head[-1]
    if above is None or len(above) != len(row) or (heading := above[row.index(cell)]).tag != "th":
        return None
    return label_before(" ".join(heading.itertext()))


def is_adjacent(label: Label) -> bool:
    return label.distance <= _ADJACENT


def subject_of(label: Label, before: str, in_sentence: bool) -> str | None:
    """Tell "This story was published on…" from "The report was published on…". A bare label has no subject."""
    if not in_sentence:
        return None
    clause = _CLAUSE_BREAK.split(_WEEKDAY_COMMA.sub(" ", before))[-1]
    if len(clause.split()) <= _LABEL_WORDS + label.distance and len(clause) <= _LABEL_LENGTH:
        return None
    return "this-page" if mentions("self", clause) else "other"


def label_sign(label: Label, in_prose: bool = False) -> str:
    reach = "adjacent" if is_adjacent(label) else "loose"
    return f"label:{label.kind}:{reach}:prose" if in_prose else f"label:{label.kind}:{reach}"


def role_at(label: Label | None, place: Place, in_prose: bool = False) -> DateRole:
    """What a reader sees comes before what the markup says, since themes misuse class names."""
    labelled = _ROLES.get(label.kind) if label else None
    if label and labelled and is_adjacent(label):
        return labelled
    for cues in (place.own, place.parents):
        if "published" in cues:
            return DateRole.PUBLISHED
        if "modified" in cues:
            return DateRole.PUBLISHED if labelled is DateRole.PUBLISHED else DateRole.MODIFIED
    return labelled if labelled and not in_prose else DateRole.UNSTATED
