"""What HTTP's statuses, headers and addresses mean, for live answers and archived ones."""

from __future__ import annotations

import re
import time
from contextlib import suppress
from datetime import timezone
from typing import NamedTuple
from urllib.parse import quote

from ..caches import cached

ACCEPT = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"
DEADLINE = 30.0  # seconds, for every hop and the whole body
MOST_REDIRECTS = 10
RETRIED = (408, 429, 500, 502, 503, 504)

_LONGEST_PAUSE = 86400.0
_AUTHORITY = re.compile(r"(?:(?:[a-z][a-z0-9+.-]*:)?//[^/?#]*)?", re.IGNORECASE)
_STRAY_PERCENT = re.compile(r"%(?![0-9A-Fa-f]{2})")


class ContentType(NamedTuple):
    media_type: str  # in lower case; empty if the header names none
    charset: str | None


def content_type_of(header: str | None) -> ContentType:
    return _parse_content_type((header or "")[:200])


@cached(256)
def _parse_content_type(header: str) -> ContentType:
    from email.message import Message

    message = Message()
    message["Content-Type"] = header = header.partition(",")[0]  # a header that was sent twice
    return ContentType(message.get_content_type() if "/" in header else "", message.get_content_charset())


def describe_status(status: int) -> str:
    from http.client import responses

    return f"HTTP {status} {responses.get(status, '')}".strip()


def retry_after(header: str | None) -> float | None:
    """The seconds that a Retry-After header asks for, up to a day."""
    from email.utils import parsedate_to_datetime

    text = (header or "").strip()
    with suppress(ValueError, OverflowError):
        if text.isdecimal():
            return min(float(text), _LONGEST_PAUSE)
        moment = parsedate_to_datetime(text)
        seconds = moment.replace(tzinfo=moment.tzinfo or timezone.utc).timestamp() - time.time()
        return min(max(0.0, seconds), _LONGEST_PAUSE)
    return None


def escaped(url: str) -> str:
    """Escape what cannot be sent, and drop the fragment. Escapes stay as they are: %2F is not a slash."""
    url = url.strip().partition("#")[0]
    rest = _AUTHORITY.sub("", url, count=1)
    quoted = quote(_STRAY_PERCENT.sub("%25", rest), safe="%/?:@!$&'()*+,;=[]|", errors="surrogateescape")
    return url.removesuffix(rest) + quoted
