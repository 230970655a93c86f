"""Dates in the text of a printed document, where a month or a year is often all that is stated."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain, islice

from ..model import DatePrecision, DateSource
from ..options import Options
from ..parsing.labels import label_before
from ..parsing.shapes import Found
from ..reading.document import Document
from ..reading.passage import BORDER, Passage
from .candidate import Candidate, Heading, Imprint
from .selection import relative_dates
from .shown import in_text

# The kinds of line. The first whose pattern fits the text before the date, or all of a short line, names it.
_BEFORE = {
    "notice": r"(?:©|\(c\)|(?<![a-z])c(?= \d| $)|copyright|copr\.|著作[權权]|版[權权]所有)"
    r"[^\d]{0,45}(?:\d{4}\D{1,3}){0,6}$",
    "period": r"(?:\b(?:ended|ending|fiscal|fy|quarter|q[1-4]|year|term|period|exercice|ejercicio|geschäftsjahr)"
    r"|\b(?:act|law|loi|ley|gesetz|directive|regulation)s?(?: \w+)?|\b(?:vigueur|vigor|in kraft|into force)"
    r"|annual report|rapport annuel|informe anual|jahresbericht|geschäftsbericht|jaarverslag)\W{0,3}$",
    "other-event": r"\b(?:downloaded|accessed|retrieved|heruntergeladen|téléchargé|descargado)\b|\bbirth\W{0,3}$",
}
_ANYWHERE = {
    "reference": r"^\[\d+\]|^\d{1,3}\. [A-Z]\w+,? [A-Z]{1,2}\b|\bibid\b|\bsupra\b|\bOJ [LC] |\bStat\. \d|\bCir\. ",
    "period": r"0000 ?(?:[–—-]|to|through|bis|au) ?(?:\d\d?\.? )?[^\W\d]{3,10}\.? (?:\d\d?, )?\d{4}"
    r"|[^\W\d]{3}\.? (?:\d\d?, )?\d{4} ?(?:[–—-]|to|through|bis|au) ?0000|0000 annual report",
    "imprint": r"\b(?:vol(?:ume|umen)?|issue|no|nr|n[°º]|jg|jahrgang|heft|band|tome|pp|pages)\b\.? ?\d"
    r"|\bdoi\b|\bis[sb]n\b|[a-z]rxiv|journal|proceedings|conference|symposium|workshop|bulletin|gazette|\brevista\b"
    r"|\brevue\b|zeitschrift|to appear|preprint|working paper|technical report|cite this|\bedition\b|auflage"
    r"|\d ?\(\d+\) ?[:,]|\d{4}\)? ?[;,:] ?\d+ ?[:(]|\d \(\d{4}\),? \d",
    "version": r"\b(?:versi|верси|rev\b|revision|draft|fassung|wersja)|\bv\d",
}
_BEFORE_PATTERNS = [(kind, re.compile(pattern, re.IGNORECASE)) for kind, pattern in _BEFORE.items()]
_LINE_PATTERNS = [(kind, re.compile(pattern, re.IGNORECASE)) for kind, pattern in _ANYWHERE.items()]
_HEADINGS: dict[str, Heading] = {"published": "own", "modified": "own", "other": "other", "submitted": "other"}
_WORD, _LABEL_WORDS = re.compile(r"\w+"), 4
_SENTENCE_WORDS = 4
_REACH = 80  # characters on each side of a date
_SHORT, _LINE = 45, 130  # characters beside a date
# A year that is part of a number, or that a later one follows, as in "© 2016-2019".
_JOINED_BEFORE, _JOINED_AFTER = (
    re.compile(r"[\w/.#$-]"),
    re.compile(r"[/.-]\w|[a-z%]|\s?[–,-]\s?(?:19|20)\d\d| (?:19|20)\d\d"),
)
_MOST_FIRST, _MOST_LAST, _MOST_PARTIAL, _MOST_RELATIVE = 60, 15, 40, 4


def _line_kind(before: str, after: str) -> str:
    for kind, pattern in _BEFORE_PATTERNS:
        if pattern.search(before[-_REACH:]):
            return kind
    around = f"{before[-_REACH:]}0000{after[:_REACH]}"  # in the patterns, the date is a year that no text has
    return next((kind for kind, pattern in _LINE_PATTERNS if pattern.search(around)), "")


def _sides(passage: Passage, found: Found) -> tuple[str, str]:
    """The text before and after a date, in its line, and far enough to tell a line from a paragraph."""
    before = passage.text[max(0, found.start - _LINE) : found.start].rpartition(BORDER)[2]
    return before, passage.text[found.end : found.end + _LINE].partition(BORDER)[0]


def _heading(before: str) -> Heading:
    """A label that opens its clause, by its capital, holds even amid a paragraph."""
    words = _WORD.findall(before)[-_LABEL_WORDS:]
    for index, word in reversed(list(enumerate(words))):
        label = label_before(" ".join(words[index:])) if word[0].isupper() and label_before(word) else None
        if label and label.is_adjacent and label.kind in _HEADINGS:
            return _HEADINGS[label.kind]
    return ""


def _is_sentence(before: str, after: str) -> bool:
    """Whether a line is a sentence, however short, and no title or imprint, whose words have capitals."""
    lower = sum(word.islower() for word in _WORD.findall(f"{before} {after}"))
    return lower >= _SENTENCE_WORDS and after.endswith((".", "!", "?")) and len(before) + len(after) < _LINE


def _may_date(passage: Passage, found: Found) -> bool:
    """A month or year counts outside sentences, in a notice or imprint, and under a label."""
    before, after = _sides(passage, found)
    kind, spare = _line_kind(before, after), len(before) + len(after)
    if found.stamp.precision is DatePrecision.MONTH:
        return spare < _LINE or kind in ("notice", "imprint") or _heading(before) == "own"
    if _JOINED_AFTER.match(after) or (_JOINED_BEFORE.match(before[-1:]) and kind != "notice"):
        return False
    box = passage.layout.box_of_run(passage.run_at(found.start))
    if box and box.leaf and (box.leaf.is_margin or (box.leaf.page == 1 and (spare < _SHORT or kind == "imprint"))):
        return True
    return kind == "notice" or _heading(before) == "own"


def printed_dates(_: Document, passage: Passage, options: Options) -> Iterator[Candidate]:
    full = passage.written[:_MOST_FIRST] + passage.written[_MOST_FIRST:][-_MOST_LAST:]
    partial = islice((found for found in passage.partial if _may_date(passage, found)), _MOST_PARTIAL)
    relative = islice(relative_dates(passage, options.fetched_at), _MOST_RELATIVE) if options.fetched_at else ()
    for found in chain(full, partial, relative):
        before, after = _sides(passage, found)
        box, kind = passage.layout.box_of_run(passage.run_at(found.start)), _line_kind(before, after)
        for candidate in in_text(passage, found, options, set()):
            assert box and box.leaf
            source = DateSource.COPYRIGHT if kind == "notice" else candidate.source
            yield candidate._replace(
                source=source, imprint=Imprint(box.leaf, kind, _heading(before), _is_sentence(before, after))
            )
