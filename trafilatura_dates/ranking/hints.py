"""What evidence from outside the page is worth. There are no labels for it, so these are priors, and not calibrated.

A hint is a witness with a weight of its own. It also takes over a share of the chance that the page states no date,
so that it dates a page that has none, however sure the page's signs are of that, and still yields to a byline.
"""

from __future__ import annotations

from typing import NamedTuple

from .voices import Voice


class Worth(NamedTuple):
    voice: Voice
    shares: dict[str, float]  # of the answers that compete with the days


_STATED = {"listing": 0.9, "undated": 0.9}
WORTH = {
    "feed_published": Worth("feed", _STATED),
    "sitemap_published": Worth("feed", _STATED),
    "feed_updated": Worth("outside-update", {"listing": 0.4, "undated": 0.4, "unmodified": 0.7}),
    "sitemap_lastmod": Worth("outside-update", {"undated": 0.2, "unmodified": 0.35}),
    "http_last_modified": Worth("header", {"undated": 0.1, "unmodified": 0.1}),
}
