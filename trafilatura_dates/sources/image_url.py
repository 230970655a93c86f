"""The date in the path of the page's preview image."""

from __future__ import annotations

from collections.abc import Iterator

from ..model import Candidate, DatePrecision, DateRole, DateSource
from ..page import Page
from ..parsing.urls import original_url, read_url


def image_url(page: Page) -> Iterator[Candidate]:
    url = page.declared.facts.get("og:image")
    stamp = read_url(original_url(url)) if url else None
    if url and stamp and (page.options.extensive or stamp.precision is DatePrecision.DAY):
        yield Candidate(stamp, DateSource.IMAGE_URL, DateRole.UNSTATED, url, [f"image:{stamp.form}"])
