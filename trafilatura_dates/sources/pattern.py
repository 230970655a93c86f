"""The last resort: dates in the paths of images and links, and months or years anywhere in the text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from ..model import Candidate, DatePrecision, DateRole, DateSource
from ..page import Page
from ..parsing.urls import original_url, read_url
from .copyright import notice_before

_IMAGES = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".avif")
_ASSETS = (".js", ".css", ".woff", ".svg", ".ico")
_DATED_PATH = re.compile(r"20[0-3]\d(?<=[/_-]....)[/_-]?[01]\d[/_-]?[0-3]\d\D")
_MOST_PATHS = 40
_MOST_PARTIAL = 30


def _in_paths(page: Page) -> Iterator[Candidate]:
    """Yield the newest date of an image and of a link: a page is seldom older than what it shows."""
    newest: dict[str, Candidate] = {}
    paths = (
        value for _, value in page.body.attributes if "/" in value and len(value) < 400 and _DATED_PATH.search(value)
    )
    for value in islice(paths, _MOST_PATHS):
        path = original_url(value).partition("?")[0]
        # An archive rewrites every address to hold the day of its capture.
        if any(ending in path for ending in _ASSETS) or "/web/" in path:
            continue
        stamp = read_url(path)
        if stamp and stamp.precision is DatePrecision.DAY and page.options.admits(stamp):
            kind = "image" if any(ending in path.lower() for ending in _IMAGES) else "link"
            if kind not in newest or stamp.value > newest[kind].stamp.value:
                newest[kind] = Candidate(stamp, DateSource.PATTERN, DateRole.UNSTATED, path, [f"pattern:{kind}"])
    return iter(newest.values())


def _in_text(page: Page) -> Iterator[Candidate]:
    """Yield the most precise, and then the newest, of the partial dates."""
    body = page.body
    partial = sorted(
        (found for found in body.partial if not notice_before(body, found)),
        key=lambda found: (found.stamp.precision, found.stamp.value),
        reverse=True,
    )
    for found in islice((found for found in partial if page.options.admits(found.stamp)), _MOST_PARTIAL):
        if not body.places.of(body.text.element_of(body.text.node_at(found.start))).silent:
            matched = body.text.string[found.start : found.end].replace("\0", " ")
            yield Candidate(found.stamp, DateSource.PATTERN, DateRole.UNSTATED, matched, ["pattern:text"])
            return


def patterns(page: Page) -> Iterator[Candidate]:
    if page.options.extensive:
        yield from _in_paths(page)
        yield from _in_text(page)
