"""The indexes of web archives, with no I/O: where to ask for a URL's captures, and how to read the answer."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime, timezone
from typing import NamedTuple
from urllib.parse import urlencode

from .protocol import http_time

WAYBACK_MACHINE = "https://web.archive.org/web/"
MOST_LISTED = 50_000  # captures of one URL
_PAGE_ROWS = 10_000
_PREFIX = re.compile(r"https?://[^\s/?#]+(?:/[^\s?#]*)?", re.IGNORECASE)
_LINK = re.compile(r"<([^<>]*)>([^<]*)")
_MEMENTO = re.compile(r'\brel="?[^";]{0,40}\bmemento\b')
_DATETIME = re.compile(r'\bdatetime="([^"]*)"')
_CAPTURED_URL = re.compile(r"/\d{14}(?:[a-z]{2}_)?/(.+)")


class Listed(NamedTuple):
    """A capture, as far as an index tells of it."""

    time: datetime
    url: str  # the page's, as it was spelt then
    digest: str = ""  # of its bytes
    status: str = ""  # "" where the index does not say
    is_blocked: bool = False
    place: int = 0  # from 1, among the user's own copies; 0 in an archive


class IndexPage(NamedTuple):
    rows: list[Listed]
    resume_key: str = ""  # where the next page starts


class Index(NamedTuple):
    address: Callable[[str, str, str], str]  # from the archive's prefix, the page's URL and a resume key
    read: Callable[[bytes], IndexPage]  # raises ValueError for any other kind of answer


def check_prefix(prefix: str) -> str:
    """Return an archive's address, ending in a slash."""
    if not (isinstance(prefix, str) and _PREFIX.fullmatch(prefix.strip())):
        raise ValueError(f"an archive's address must be one such as {WAYBACK_MACHINE}, not {prefix!r}")
    return prefix.strip().rstrip("/") + "/"


def _listed(row: Mapping[str, object]) -> Listed:
    """The Wayback Machine's names for the fields come first, and pywb's second."""
    time = datetime.strptime(str(row["timestamp"])[:14], "%Y%m%d%H%M%S").replace(tzinfo=timezone.utc)
    digest, status = str(row.get("digest", "")), str(row.get("statuscode", row.get("status", "")))
    url = str(row.get("original") or row["url"])
    return Listed(time, url, digest.strip("-"), status.strip("-"), row.get("access") == "block")


def _rows(rows: Iterable[Mapping[str, object]]) -> list[Listed]:
    """Real indexes hold a few impossible times. Those rows are left out."""
    listed = []
    for row in rows:
        try:
            listed.append(_listed(row))
        except ValueError:
            continue
        except (KeyError, TypeError, AttributeError):
            raise ValueError("a row names no capture") from None
    return listed


def _query(url: str, **more: object) -> str:
    # Without matchType, a URL that ends in * would stand for all that start like it.
    return urlencode({"url": url, "matchType": "exact", "output": "json", **more}, errors="surrogateescape")


def _wayback_address(prefix: str, url: str, resume_key: str) -> str:
    query = _query(url, limit=_PAGE_ROWS, showResumeKey="true", **({"resumeKey": resume_key} if resume_key else {}))
    return f"{prefix.removesuffix('web/')}cdx/search/cdx?{query}"


def _read_wayback(body: bytes) -> IndexPage:
    """An array of arrays: the fields' names, the rows and, if there are more, an empty array and the resume key."""
    table = json.loads(body.strip() or b"[]")
    if not (isinstance(table, list) and all(isinstance(row, list) for row in table)):
        raise ValueError("it is no table")
    names, *rows = table or [[]]
    end = rows.index([]) if [] in rows else len(rows)
    resume_key = "".join(str(cell) for row in rows[end:] for cell in row)
    return IndexPage(_rows(dict(zip(map(str, names), row, strict=False)) for row in rows[:end]), resume_key)


def _pywb_address(prefix: str, url: str, _resume_key: str) -> str:
    # Left to itself, pywb answers for a URL that it lacks with the captures of a similar one.
    return f"{prefix}cdx?{_query(url, limit=MOST_LISTED, allowFuzzy='false')}"


def _read_pywb(body: bytes) -> IndexPage:
    return IndexPage(_rows([json.loads(line) for line in body.splitlines() if line.strip()]))


def _read_timemap(body: bytes) -> IndexPage:
    """RFC 7089, 5. It lists redirects and errors like any other capture."""
    links = _LINK.findall(body.decode("utf-8", "replace"))
    if body.strip() and not any('rel="original"' in about or _MEMENTO.search(about) for _, about in links):
        raise ValueError("it is no TimeMap")
    mementos = ((_CAPTURED_URL.search(to), _DATETIME.search(about)) for to, about in links if _MEMENTO.search(about))
    return IndexPage([Listed(time, url[1]) for url, text in mementos if url and text and (time := http_time(text[1]))])


WAYBACK = Index(_wayback_address, _read_wayback)
PYWB = Index(_pywb_address, _read_pywb)
TIMEMAP = Index(lambda prefix, url, _: f"{prefix}timemap/link/{url}", _read_timemap)


def indexes_of(prefix: str) -> tuple[Index, ...]:
    """The indexes that an archive may have, in the order in which to try them."""
    if prefix.lower().endswith("//web.archive.org/web/"):
        return (WAYBACK,)
    return (WAYBACK, PYWB, TIMEMAP) if prefix.endswith("/web/") else (PYWB, TIMEMAP)


def possible_sightings(rows: list[Listed]) -> list[Listed]:
    """Those that are no redirect or error, oldest first. A revisit has the status of the capture that it repeats."""
    statuses = {row.digest: row.status for row in rows if row.digest and row.status}
    good = (row for row in rows if (row.status or statuses.get(row.digest, "200")) in ("200", "203"))
    return sorted({row.time: row for row in good if not row.is_blocked}.values())
