"""One WARC record as a page, an error or a skip."""

from __future__ import annotations

import io
import re
from contextlib import suppress
from dataclasses import replace
from typing import IO, Any

from warcio.bufferedreaders import ChunkedDataReader
from warcio.statusandheaders import StatusAndHeadersParser

from ...net.codings import decode
from ...net.protocol import content_type_of, describe_status
from ...options import read_moment
from ...reading.decoding import too_large
from ..media import is_dated, is_feed, size_limit
from ..records import Item, Skip

_STATUS_LINE = re.compile(rb"\s*HTTP/[\d.]+ +(\d{3})\b", re.IGNORECASE)
_FIRST_CHUNK = re.compile(rb"[0-9a-f]+(?:;[^\n]*)?\r\n", re.IGNORECASE)
_LAST_CHUNK = re.compile(rb"(?:^|\n)0+(?:;[^\n]*)?\r\n")
_CRAWLERS_OWN = re.compile(r"^metadata:|^https?://[^/]+/robots\.txt$", re.IGNORECASE)
_PARSER = StatusAndHeadersParser([], verify=False)


def read_headers(stream: IO[bytes]) -> Any:
    return _PARSER.parse(stream)


def _final_response(block: bytes) -> tuple[int, Any, bytes]:
    """Return the status, headers and body, past any interim answers such as 100 and 103."""
    stream = io.BytesIO(block)
    while line := _STATUS_LINE.match(block, stream.tell()):
        stream.seek(line.end() - len(line[0].lstrip()))
        headers = read_headers(stream)
        if int(line[1]) >= 200 or line[1] == b"101":
            return int(line[1]), headers, stream.read()
    raise ValueError("the record holds no HTTP response")


def _listed(headers: Any, name: str) -> list[str]:
    values = (value for key, value in headers.headers if key.lower() == name)
    return [part.strip().lower() for value in values for part in value.split(",")]


def _payload(page: Item, headers: Any, body: bytes, limit: int) -> Item:
    transfer, length = _listed(headers, "transfer-encoding"), headers.get_header("Content-Length") or ""
    codings = _listed(headers, "content-encoding") + [coding for coding in transfer if coding != "chunked"]
    if len(body) > limit:
        raise too_large(limit)
    if "chunked" in transfer and _FIRST_CHUNK.match(body):  # some crawlers keep the header, but not the chunks
        cut = not _LAST_CHUNK.search(body[-4096:])
        body = ChunkedDataReader(io.BytesIO(body)).read()
    else:
        cut = not (transfer or codings) and length.isdecimal() and len(body) < float(length)
    decoded = decode(body, ",".join(codings), limit + 1)
    if not (decoded.whole or page.truncated or len(decoded.data) > limit):
        raise ValueError(f"the {codings[-1]} data is cut short")
    if len(decoded.data) > limit:
        raise too_large(limit)
    return replace(page, content=decoded.data, truncated=page.truncated or cut)


def _other(content_type: str) -> Skip:
    return Skip(f"{content_type_of(content_type).media_type[:60] or 'untyped'} records")


def _response(page: Item, block: bytes) -> Item | Skip:
    status, headers, body = _final_response(block)
    content_type = headers.get_header("Content-Type") or ""
    if 300 <= status < 400:
        return Skip("redirect records")
    if not (limit := size_limit(content_type)):
        return _other(content_type)
    if not 200 <= status < 300:
        raise ValueError(describe_status(status))
    hints = {"http_last_modified": stamp} if (stamp := headers.get_header("Last-Modified")) else {}
    page = replace(page, content_type=content_type, truncated=page.truncated or status == 206, hints=hints)
    return _payload(page, headers, body, limit)


def read_record(fields: Any, block: bytes, name: str) -> Item | Skip:
    kind = (fields.get_header("WARC-Type") or "untyped").lower()
    if kind not in ("response", "resource"):
        return Skip(f"{kind[:30]} records")
    url = (fields.get_header("WARC-Target-URI") or "").strip("<>") or None  # WARC 1.0's grammar had the brackets
    if url and _CRAWLERS_OWN.search(url):
        return Skip("robots.txt and crawl log records")
    fetched_at = None
    with suppress(ValueError):
        fetched_at = read_moment("WARC-Date", fields.get_header("WARC-Date"))
    content_type = fields.get_header("Content-Type") or ""
    truncated = any(fields.get_header(field) is not None for field in ("WARC-Truncated", "WARC-Segment-Number"))
    page = Item(name, url, block, content_type, fetched_at, truncated=truncated)
    is_http = content_type_of(content_type).media_type == "application/http" or _STATUS_LINE.match(block)
    try:
        found = _response(page, block) if is_http else page
    except ValueError as error:
        return Item(name, url, error=str(error))
    if isinstance(found, Skip):
        return found
    if is_feed(found.content or b""):
        return Skip("feeds and sitemaps")
    return found if is_dated(found.content_type or "", found.content or b"") else _other(found.content_type or "")
