"""The pages that a feed or sitemap lists, each with its dates as hints. No parser here ever downloads anything."""

from __future__ import annotations

import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from typing import Any, NamedTuple
from urllib.parse import urljoin

from lxml import etree

from ...extras import require
from ...reading.decoding import to_text
from ...reading.kinds import SNIFFED, kind_of_text
from ...sources.hints import read_hint
from .urls import is_url

MOST_ENTRIES = 100_000  # twice what the sitemap protocol allows

_LEAST_SHARING, _NEARLY_ALL = 3, 0.8
_BUILD_SECONDS = 120  # within which a build stamps its entries
_PUBLICATIONS = ("feed_published", "sitemap_published")
_XML_DECLARATION = re.compile(r"\s*<\?xml[^>]*>")
_XML_END = re.compile(r"</(?:\w+:)?(?:rss|feed|RDF|urlset|sitemapindex)\s*>|^<[^<]*/>\s*$")
_BARE_AMPERSAND = re.compile(r"&(?!#?\w+;)")


class Entry(NamedTuple):
    url: str  # empty if it has none
    hints: dict[str, str]
    label: str = ""  # for an error
    is_sitemap: bool = False  # in an index


def _hints(**values: Any) -> dict[str, str]:
    return {key: value.strip() for key, value in values.items() if isinstance(value, str) and value.strip()}


def _json_feed(text: str) -> Iterator[Entry]:
    """Read a JSON Feed, or the rarer RSS that is written in JSON."""
    try:
        feed = json.loads(text, strict=False)
        items = list(feed["rss"]["channel"]["item"] if "rss" in feed else feed["items"])
    except (ValueError, KeyError, TypeError, RecursionError):
        raise ValueError("it is not valid JSON, or no feed with items") from None
    for item in items:
        fields = item if isinstance(item, dict) else {}
        url = (
            fields.get("url") or fields.get("link") or next(filter(is_url, map(fields.get, ("id", "external_url"))), "")
        )
        published = fields.get("date_published") or fields.get("pubDate")
        hints = _hints(feed_published=published, feed_updated=fields.get("date_modified"))
        yield Entry(str(url), hints, str(fields.get("title", "")))


def _xml_feed(text: str, base: str) -> Iterator[Entry]:
    require("bulk", "Reading a feed")
    import feedparser

    # Given a string, it would fetch or open whatever that names.
    headers = {"content-type": "application/xml; charset=utf-8", "content-location": base}
    feed = feedparser.parse(
        io.BytesIO(text.encode()), response_headers=headers, sanitize_html=False, resolve_relative_uris=False
    )
    for entry in map(dict, feed.entries):  # its own mapping makes up one date from the other
        published, updated = entry.get("published"), entry.get("updated")
        if not published and not feed.get("version", "").startswith("atom"):
            published, updated = updated, None  # it reads dc:date, the only date of RSS 1.0, as an update
        yield Entry(
            entry.get("link", ""), _hints(feed_published=published, feed_updated=updated), entry.get("title", "")
        )


def _sitemap(text: str) -> Iterator[Entry]:
    data = io.BytesIO(_BARE_AMPERSAND.sub("&amp;", text).encode())
    try:
        for _, entry in etree.iterparse(data, tag=("{*}url", "{*}sitemap"), resolve_entities=False, recover=True):
            published, changed = entry.findtext("{*}news/{*}publication_date"), entry.findtext("{*}lastmod")
            hints = _hints(sitemap_published=published, sitemap_lastmod=changed)
            yield Entry((entry.findtext("{*}loc") or "").strip(), hints, is_sitemap=str(entry.tag).endswith("sitemap"))
            entry.clear()
    except etree.LxmlError as error:
        raise ValueError(f"the sitemap is damaged ({error})") from None


def _build_stamps(key: str, texts: list[str]) -> set[str]:
    """The values that nearly every entry shares. A busy day's stories share their day, but not their minute."""
    stamps = {text: stamp.value.replace(tzinfo=None) for text in set(texts) if (stamp := read_hint(text))}
    moments: list[datetime] = sorted(stamps[text] for text in texts if text in stamps)
    if len(moments) < _LEAST_SHARING:
        return set()
    middle = moments[len(moments) // 2]
    shared = {
        text
        for text, moment in stamps.items()
        if abs((moment - middle).total_seconds()) <= _BUILD_SECONDS
        or (key not in _PUBLICATIONS and moment.date() == middle.date())
    }
    return shared if sum(text in shared for text in texts) >= _NEARLY_ALL * len(moments) else set()


def _without_build_stamps(entries: list[Entry]) -> list[Entry]:
    keys = Counter(key for entry in entries for key in entry.hints)
    dropped = {key: _build_stamps(key, [e.hints[key] for e in entries if key in e.hints]) for key in keys}
    return [e._replace(hints={key: text for key, text in e.hints.items() if text not in dropped[key]}) for e in entries]


def _resolved(entry: Entry, base: str) -> Entry:
    try:
        return entry._replace(url=entry.url and urljoin(base, entry.url))
    except ValueError:
        return entry


def read_entries(data: bytes, content_type: str | None, base: str) -> tuple[list[Entry], bool]:
    """Return the entries, and whether the file was there to its end. Raise ValueError with the cause."""
    text = to_text(data, content_type).lstrip("\ufeff \t\r\n")
    kind, is_json = kind_of_text(text), text.startswith("{")
    if "<!ENTITY" in text[:SNIFFED]:
        raise ValueError("it defines XML entities, which are not read")
    text = text[declaration.end() :] if (declaration := _XML_DECLARATION.match(text)) else text
    if is_json or kind == "feed":
        found = _json_feed(text) if is_json else _xml_feed(text, base)
    elif kind == "sitemap":
        found = _sitemap(text)
    elif kind == "text" and "://" in text[:10]:  # the sitemap protocol allows a plain list
        found = (Entry(line.strip(), {}) for line in text.splitlines() if line.strip())
    else:
        raise ValueError(
            f"it is {'a web page' if kind == 'html' else 'empty' if not text else 'text'}, and no feed or sitemap"
        )
    if len(entries := list(islice(found, MOST_ENTRIES + 1))) > MOST_ENTRIES:
        raise ValueError(f"it is over the limit of {MOST_ENTRIES:,} entries")
    is_whole = is_json or kind == "text" or _XML_END.search(text[-SNIFFED:]) is not None
    return _without_build_stamps([_resolved(entry, base) for entry in entries]), is_whole
