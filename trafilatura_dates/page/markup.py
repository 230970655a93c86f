"""Cut from the markup only what an answer needs. Parsing a whole page costs more than all the rest."""

from __future__ import annotations

import re

from .trees import Element, parse

_TAG = (
    rb"<(?:!--|(%s)(?=[\s/>])"
    # An attribute's value may hold ">".
    rb"""[^>=]*(?:=\s*(?:"[^"]*"|'[^']*'|)[^>=]*){0,200}>?)"""
)
_RAW_TEXT = (b"script", b"style", b"title", b"textarea", b"iframe")
_NAMES = b"|".join((b"meta", b"link", *_RAW_TEXT, b"html", b"h1"))
_IN_HEAD = re.compile(_TAG % (_NAMES + b"|div"), re.IGNORECASE)
_IN_REST = re.compile(_TAG % _NAMES, re.IGNORECASE)
_CLOSINGS = {name: re.compile(b"</" + name, re.IGNORECASE) for name in _RAW_TEXT}
_USEFUL_META = re.compile(rb"\d\d|og:(?:url|type|title|image|locale)|OG:|anguage|ANGUAGE|[\xd9-\xef]")
_LONG_CODE = 500  # bytes of script or style that are worth cutting out
_PAST_HEADLINE = 20_000  # bytes


class Markup:
    """One pass over UTF-8 markup, which pauses at the end of the head."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self._position = 0
        self._code: list[tuple[int, int]] = []
        self.headlines: list[int] = []  # where each <h1> starts

    def head(self) -> Element:
        """Return the declarations before the first <div> or <h1>."""
        return parse(self._scan(_IN_HEAD))

    def rest(self) -> Element | None:
        """Return the other declarations, if there are any."""
        excerpt = self._scan(_IN_REST)
        return parse(excerpt) if excerpt else None

    def up_to_byline(self) -> tuple[Element, bool]:
        """Parse to a little past the last of the first few <h1>, without code. Say if that cut the page short."""
        end = self.headlines[:3][-1] + _PAST_HEADLINE
        pieces, position = [], 0
        for start, stop in self._code:
            if start >= end:
                break
            pieces.append(self.data[position:start])
            position = stop
            if start > self.headlines[:3][-1]:
                end += stop - start
        return parse(b"".join((*pieces, self.data[position:end]))), end < len(self.data)

    def _scan(self, opening: re.Pattern[bytes]) -> bytes:
        data, position, kept = self.data, self._position, []
        while match := opening.search(data, position):
            position, name = match.end(), match[1]
            if name is None:
                position = data.find(b"-->", position - 2)
                if position < 0:
                    break
                continue
            name, tag = name.lower(), match[0]
            if name == b"meta":
                if _USEFUL_META.search(tag):
                    kept.append(tag)
            elif name == b"link":
                if b"anonical" in tag or b"ANONICAL" in tag:
                    kept.append(tag)
            elif name in _CLOSINGS:
                if tag.endswith(b"/>"):
                    continue
                closing = _CLOSINGS[name].search(data, position)
                end = closing.start() if closing else len(data)
                if name == b"title" or (
                    name == b"script" and b"+json" in tag.lower().replace(b"&#x2b;", b"+").replace(b"&#43;", b"+")
                ):
                    kept += (tag, data[position:end], b"</%s>" % name)
                if end - position > _LONG_CODE and name in (b"script", b"style"):
                    self._code.append((position, end))
                position = end
            elif name == b"h1":
                self.headlines.append(match.start())
                if opening is _IN_HEAD:
                    break
            elif name == b"html":
                kept.append(tag)
            else:
                break
        self._position = position if match and position >= 0 else len(data)
        return b"".join(kept)
