"""Tell a home page by its address."""

from __future__ import annotations

import re
from urllib.parse import parse_qs, urlsplit

# The root or a language's root, with or without an index file.
_HOME_PATH = re.compile(
    r"(?:/[a-z]{2}(?:[-_][a-z]{2})?)?(?:/(?:index|default|home|homepage)(?:\.[a-z]{3,5})?)?/*", re.IGNORECASE
)
# Queries that choose a page, as in /?p=123 and /index.php?title=Bridge. Others only track the visit.
_PAGE_KEY = re.compile(
    r"p|q|page|title|name|story|article|post|news|view|option|[a-z]?id|\w+_id|(?:art|story|news)\w*id"
)


def is_home(url: str) -> bool:
    parts = urlsplit(url)
    return bool(_HOME_PATH.fullmatch(parts.path)) and not any(map(_PAGE_KEY.fullmatch, parse_qs(parts.query.lower())))
