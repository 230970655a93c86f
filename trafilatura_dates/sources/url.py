"""Dates in the page's addresses: the caller's, the canonical one and og:url."""

from __future__ import annotations

from collections.abc import Iterator

from ..model import Candidate, DateRole, DateSource
from ..page import Page
from ..parsing.urls import read_url


def urls(page: Page) -> Iterator[Candidate]:
    for url in page.urls:
        if stamp := read_url(url, page.locale.languages):
            yield Candidate(stamp, DateSource.URL, DateRole.UNSTATED, url, [f"url:{stamp.form}"])
