"""URLs as people type them."""

from __future__ import annotations

import re
from urllib.parse import urlsplit

from ..records import Item

INVISIBLE = " \t\r\n\xa0\ufeff\u200b"

_LONGEST_URL = 8000
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?!\d+(?:[/?#]|$))", re.IGNORECASE)
_LOCAL_HOST = re.compile(r"localhost|[\d.]+|[\da-f]*:[\da-f:.]+")
_DOMAIN = re.compile(r"(?:[\w-]+\.)+(?:[^\W\d_]{2,}|xn--[\w-]+)\.?|\d+(?:\.\d+){3}|localhost|[\da-f]*:[\da-f:.]+")
# A URL may hold another, as an archive's does, so only a space or a list's separator starts the next.
_WRITTEN = re.compile(r"""(?<![\w/.=:-])(?:https?://|www\.)(?:(?![,;|]https?://)\S)+""", re.IGNORECASE)
_FILE_WITH_SPACES = re.compile(
    r"https?://\S+/[^\s,;|]+(?: [^\s,;|–—-][^\s,;|]*)+\.(?:pdf|docx|pptx|html?)", re.IGNORECASE
)
_CLOSING = {")": "(", "]": "[", ">": "<", "”": "“"}


def url_item(text: str, where: str = "") -> Item:
    """Return the item that fetches a URL, or says why it is none. `where` is its place in a list."""
    given = text.strip(INVISIBLE)
    url = given.strip("\"'<>“”")
    guessed = not _SCHEME.match(url)
    try:
        parts = urlsplit("//" + url.removeprefix("//") if guessed else url)
        host, port = parts.hostname or "", parts.port
    except ValueError:
        host, port = "", None
    if not guessed and not url.lower().startswith(("http:", "https:")):
        problem = "only http and https URLs are fetched"
    elif not host or " " in host or (guessed and ("@" in parts.netloc or not _DOMAIN.fullmatch(host))):
        problem = "not a URL"
    elif len(url) > _LONGEST_URL or not url.replace("\u200c", "").isprintable():
        problem = "not a URL: too long, or with control characters"
    elif not guessed:
        return Item(given, url)
    else:
        # Servers at a bare address or an odd port seldom have a certificate.
        plain = port not in (None, 443) or (port is None and _LOCAL_HOST.fullmatch(host))
        return Item(given, f"{'http' if plain else 'https'}://{url.removeprefix('//')}", scheme_guessed=not plain)
    return Item(given[:_LONGEST_URL], error=f"{where}: {problem}" if where else problem)


def _trimmed(url: str) -> str:
    """Leave out the punctuation of the sentence around a URL, but not a bracket that the URL opened."""
    url = url.rstrip(".,;|\"'")
    if (opening := _CLOSING.get(url[-1])) and url.count(url[-1]) > url.count(opening):
        return url[:-1]
    return url


def urls_in(text: str) -> list[str]:
    """The URLs in a line or cell, such as "URL - Budget story". A text with none is given back, as a bare host is."""
    text = text.strip(INVISIBLE)
    found = _WRITTEN.findall(text)
    if len(found) < 2 and (len(text.split()) < 2 or (len(text) < _LONGEST_URL and _FILE_WITH_SPACES.fullmatch(text))):
        is_plain = not found or not url_item(text).error or bool(_SCHEME.match(text))
        return [text.rstrip(",;|")] if is_plain else [_trimmed(found[0])]
    return list(map(_trimmed, found)) or [text]


def is_url(cell: object) -> bool:
    """Whether a cell is one URL, or starts with one."""
    if not isinstance(cell, str) or len(cell) > _LONGEST_URL or ("." not in cell and ":" not in cell):
        return False
    return not url_item(cell).error or bool(_WRITTEN.match(cell.strip(INVISIBLE)))
