"""The year of a copyright notice."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..model import Candidate, DatePrecision, DateRole, DateSource
from ..page import Page

# The notice may name its holder, or a first year, before the year that counts.
_NOTICE = re.compile(r"(?:©|\(c\)|copyright)\D{0,30}(?:\d{4}\D{1,3})?$", re.IGNORECASE)


def copyright_years(page: Page) -> Iterator[Candidate]:
    if not page.options.extensive:
        return
    text = page.body.text
    for found in reversed(page.body.partial[-20:]):
        if found.stamp.precision is DatePrecision.YEAR:
            notice = _NOTICE.search(text.string, max(0, found.start - 50), found.start)
            if notice and not page.body.places.of(text.element_of(text.node_at(found.start))).silent:
                detail = " ".join(text.string[notice.start() : found.end].replace("\0", " ").split())
                yield Candidate(found.stamp, DateSource.COPYRIGHT, DateRole.UNSTATED, detail)
                return
