"""The year of a copyright notice."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..model import Candidate, DatePrecision, DateRole, DateSource
from ..page import Page
from ..page.body import Body
from ..parsing.shapes import Found

# The notice may name its holder, or a first year, before the year that counts.
_NOTICE = re.compile(r"(?:©|\(c\)|copyright)\D{0,30}(?:\d{4}\D{1,3})?$", re.IGNORECASE)


def notice_before(body: Body, found: Found) -> re.Match[str] | None:
    """The start of the copyright notice that a year belongs to."""
    if found.stamp.precision is not DatePrecision.YEAR:
        return None
    return _NOTICE.search(body.text.string, max(0, found.start - 50), found.start)


def copyright_years(page: Page) -> Iterator[Candidate]:
    body, text = page.body, page.body.text
    for found in reversed(body.partial[-20:]) if page.options.extensive else ():
        notice = notice_before(body, found)
        if notice and not body.places.of(text.element_of(text.node_at(found.start))).silent:
            detail = " ".join(text.string[notice.start() : found.end].replace("\0", " ").split())
            yield Candidate(found.stamp, DateSource.COPYRIGHT, DateRole.UNSTATED, detail)
            return
