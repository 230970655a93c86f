"""Dates in the page's addresses: the caller's, the canonical one and og:url."""

from __future__ import annotations

from collections.abc import Iterator

from ..model import Candidate, DateRole, DateSource
from ..page import Page
from ..parsing.urls import read_url, split_url


def urls(page: Page) -> Iterator[Candidate]:
    # The addresses often differ only in scheme, host or a last slash.
    for url in {split_url(url)[1].rstrip("/"): url for url in reversed(page.urls)}.values():
        if stamp := read_url(url, page.locale.languages):
            yield Candidate(stamp, DateSource.URL, DateRole.UNSTATED, url, [f"url:{stamp.form}"])
