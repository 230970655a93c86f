"""The signs of a date in a printed document, beside those of its form and wording."""

from __future__ import annotations

from ..printed import InPrint
from .sign import Sign, at_least

_FRONT = 3  # pages


def _page(it: InPrint) -> str:
    leaf = it.imprint.leaf
    return "first" if leaf.page == 1 else "last" if leaf.is_last_page else "front" if leaf.page <= _FRONT else "inner"


PRINT_SIGNS: tuple[Sign[InPrint], ...] = (
    Sign(
        "page",
        "is on {}",
        _page,
        {"first": "the first page", "front": "a later page", "inner": "an inner page", "last": "the last page"},
    ),
    Sign("margin", "is in the head or foot of a page", lambda it: it.imprint.leaf.is_margin),
    Sign("opening", "is among the first lines", lambda it: it.imprint.leaf.is_opening and it.imprint.leaf.page == 1),
    Sign("cover", "is on a cover or title page", lambda it: it.imprint.leaf.is_sparse and _page(it) != "inner"),
    Sign(
        "line",
        "{}",
        lambda it: it.imprint.line,
        {
            "notice": "is in a copyright notice",
            "period": "belongs to a reporting period or a law",
            "other-event": "is the day of a download or of another event",
            "reference": "is part of a reference to another work",
            "imprint": "is in the line that names the issue or edition",
            "version": "is the date of this version",
        },
    ),
    Sign(
        "heading-label",
        "{}",
        lambda it: it.imprint.heading,
        {"own": "has a label such as “Published”", "other": "has a label such as “Received” or “Effective”"},
    ),
    Sign(
        "to-file",
        "is {}",
        lambda it: it.to_file and f"{it.to_file}:{'year' if it.grain == 'year' else 'finer'}",
        {
            "close:finer": "close to the day on which the file was made",
            "close:year": "the year in which the file was made",
            "ahead:finer": "long after the file was made",
            "ahead:year": "a year after the file was made",
            "before:finer": "long before the file was made",
            "before:year": "a year before the file was made",
        },
    ),
    Sign(
        "in-sentence",
        "is part of a sentence",
        lambda it: it.imprint.in_sentence and it.imprint.heading != "own" and it.imprint.line != "notice",
    ),
    Sign("running", "is repeated from page to page", lambda it: it.pages > 1),
    Sign(
        "crowd",
        "is one of {} dates on its page, as in a schedule",
        lambda it: at_least(it.crowd, 2, 4),
        {"2": "several", "4": "many"},
    ),
    Sign("finer-stated", "is less precise than another statement of the same date", lambda it: it.has_finer),
    Sign("in-stated-period", "lies in the month or year that the document states", lambda it: it.has_coarser),
)
