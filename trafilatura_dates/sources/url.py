"""Dates in the page's addresses: the caller's, the canonical one and og:url."""

from __future__ import annotations

from collections.abc import Iterator

from ..model import Candidate, DatePrecision, DateRole, DateSource
from ..page import Page
from ..parsing.urls import read_url, split_url


def urls(page: Page) -> Iterator[Candidate]:
    # The addresses often differ only in scheme, host or a last slash.
    for url in {split_url(url)[1].rstrip("/"): url for url in reversed(page.urls)}.values():
        stamp = read_url(url, page.locale.languages)
        if stamp and (page.options.extensive or stamp.precision is DatePrecision.DAY):
            yield Candidate(stamp, DateSource.URL, DateRole.UNSTATED, url, [f"url:{stamp.form}"])
