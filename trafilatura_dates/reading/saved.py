"""The main page of a browser's archive, with its address and the time of saving: MHTML (RFC 2557) and Safari's."""

from __future__ import annotations

import plistlib
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from email import message_from_bytes
from email.message import Message
from email.parser import BytesHeaderParser
from email.utils import parsedate_to_datetime
from itertools import islice
from typing import Any

from .decoding import MAX_BYTES, UnreadableError, check_length, too_large
from .page import Page

_LONGEST_HEADER, _LONGEST_PART = 1 << 16, 4 * MAX_BYTES  # quoted-printable takes up to three times the room
_MOST_PARTS = 1000
_WEB_ADDRESS = re.compile(r"https?://", re.IGNORECASE)


def _moment(header: Any) -> datetime | None:
    with suppress(ValueError, TypeError, OverflowError):
        return parsedate_to_datetime(str(header))
    return None


def _parts(data: bytes, boundary: str) -> Iterator[tuple[bytes, bool]]:
    """Yield each part, and whether its end is there. The email package would parse every picture first."""
    mark = b"\n--" + boundary.encode("ascii", "replace")
    start = data.find(mark)
    while start >= 0 and (start := data.find(b"\n", start + 1)) >= 0:
        end = data.find(mark, start)
        yield data[start + 1 : min(end if end >= 0 else len(data), start + _LONGEST_PART + 2)], end >= 0
        start = end


def _root_part(data: bytes, head: Message) -> tuple[Message, bool]:
    boundary, wanted = head.get_boundary(), head.get_param("start")
    for part, is_whole in islice(_parts(data, boundary), _MOST_PARTS) if boundary else [(data, True)]:
        about = BytesHeaderParser().parsebytes(part[:_LONGEST_HEADER])
        if about["Content-ID"] == wanted if wanted else "html" in about.get_content_subtype():
            if len(part) > _LONGEST_PART:
                raise too_large()
            return message_from_bytes(part), is_whole
    raise UnreadableError("the MHTML file holds no web page")


def _from_mhtml(data: bytes) -> Page:
    data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    head = BytesHeaderParser().parsebytes(data[:_LONGEST_HEADER])
    part, is_whole = _root_part(data, head)
    content = part.get_payload(decode=True)
    address = "".join(str(head["Snapshot-Content-Location"] or part["Content-Location"] or "").split())
    content_type = f"text/html; charset={part.get_content_charset('')}"
    return Page(
        content if isinstance(content, bytes) else b"", content_type, (address,), _moment(head["Date"]), not is_whole
    )


def _response_time(archived: bytes) -> datetime | None:
    """Safari notes no time of saving, but keeps the server's headers as an NSKeyedArchiver dictionary."""
    with suppress(Exception):  # whatever its shape, the page is still good
        objects = plistlib.loads(archived)["$objects"]
        for entry in objects:
            pairs = (
                zip(entry["NS.keys"], entry["NS.objects"], strict=True)
                if isinstance(entry, dict) and "NS.keys" in entry
                else ()
            )
            for key, value in pairs:
                if str(objects[key.data]).lower() == "date":
                    return _moment(objects[value.data])
    return None


def _from_webarchive(data: bytes) -> Page:
    try:
        main = plistlib.loads(data)["WebMainResource"]
        content, charset = main["WebResourceData"][:], main.get("WebResourceTextEncodingName", "")
    except Exception:  # plistlib passes on whatever its parsers raise
        raise UnreadableError("it is a damaged Safari archive, or another kind of property list") from None
    if not isinstance(content, bytes):
        raise UnreadableError("the Safari archive holds no page")
    saved_at = _response_time(main.get("WebResourceResponse"))
    return Page(content, f"text/html; charset={charset}", (str(main.get("WebResourceURL")),), saved_at)


def main_page(page: Page, data: bytes, container: str) -> Page:
    main = _from_mhtml(data) if container == "mhtml" else _from_webarchive(data)
    assert isinstance(main.content, bytes)
    check_length(main.content)
    return main._replace(
        other_urls=(*filter(_WEB_ADDRESS.match, main.other_urls), *page.other_urls),
        saved_at=main.saved_at or page.saved_at,
        truncated=main.truncated or page.truncated,
        is_html=True,
    )
