"""Cut from the markup only what an answer needs. Parsing a whole page costs more than all the rest."""

from __future__ import annotations

import re

from .trees import Element, parse

# Both cases are spelt out, because the regex engine skips a branch on its first letter only if that is exact.
_TAG = (
    rb"<(?:!--|(%s)(?=[\s/>])"
    # An attribute's value may hold ">".
    rb"""[^>=]*(?:=\s*(?:"[^"]*"|'[^']*'|)[^>=]*){0,200}>?)"""
)
_RAW_TEXT = (b"script", b"style", b"title", b"textarea", b"iframe")
_NAMES = (b"meta", b"link", *_RAW_TEXT, b"svg", b"html", b"h1")


def _openings(names: tuple[bytes, ...]) -> re.Pattern[bytes]:
    firsts = sorted({name[:1] for name in names})
    branches = (
        b"%s(?i:%s)" % (first, b"|".join(name[1:] for name in names if name[:1] == first.lower()))
        for first in (*firsts, *map(bytes.upper, firsts))
    )
    return re.compile(_TAG % b"|".join(branches))


_IN_HEAD, _IN_REST = _openings((*_NAMES, b"body", b"div")), _openings(_NAMES)
_CLOSINGS = {name: re.compile(b"</" + name, re.IGNORECASE) for name in _RAW_TEXT}
_MAY_BE_NUMBER = re.compile(rb"[0-9\xd9-\xef][0-9\x80-\xbf]")
_PAGE_FACT = re.compile(rb"og:(?:url|type|title|image|locale)\W[^:]")
_JSON_TYPE = re.compile(rb"(?:\+|;)json", re.IGNORECASE)
# A drawing made of these alone shows no text, so cutting it out changes nothing.
_END_OF_SHAPES = re.compile(
    rb"<(?!/?(?:path|g|use|rect|circle|ellipse|poly(?:gon|line)|line|defs|symbol|stop|mask|filter|clip[Pp]ath"
    rb"|(?:linear|radial)[Gg]radient|fe[A-Z]\w+)[\s/>])"
)
_LONG_CODE = 150  # bytes of script, style or drawing that are worth cutting out
_PAST_HEADLINE = 8000  # bytes
_CUT = "\x7f"  # and a number stands in for a script that was cut out


class Markup:
    """One pass over UTF-8 markup, which pauses at the end of the head."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self._position = 0
        self._cuts: list[tuple[int, int, bool]] = []  # start, end, and whether it is a script
        self._body = 0  # where <body> starts, if it does before any <div> or <h1>
        self._headlines: list[int] = []  # where each <h1> starts

    def head(self) -> Element:
        """Return the declarations before the first <div> or <h1>."""
        return parse(self._scan(_IN_HEAD))

    def rest(self) -> Element | None:
        """Return the other declarations, if there are any."""
        excerpt = self._scan(_IN_REST)
        return parse(excerpt) if excerpt else None

    def up_to_byline(self) -> Element | None:
        """Parse the body to a little past the last of the first few <h1>, if that leaves much unparsed."""
        if not self._headlines:
            return None
        headline = self._headlines[:3][-1]
        end = headline + _PAST_HEADLINE
        for start, stop, _ in self._cuts:
            if headline < start < end:
                end += stop - start
        # End before a tag, so that no text is cut in two.
        end = self.data.find(b"<", end)
        return self._parse_part(self._body, end) if 0 < end < len(self.data) - _PAST_HEADLINE else None

    def whole(self) -> Element:
        """Parse everything but long code. `script_text` gives a script's text back."""
        return self._parse_part(0, len(self.data))

    def script_text(self, text: str) -> str:
        if text[:1] != _CUT or not text[1:9].isdecimal() or int(text[1:9]) >= len(self._cuts):
            return text
        start, end, _ = self._cuts[int(text[1:9])]
        return self.data[start:end].decode("utf-8", "replace")

    def _parse_part(self, position: int, end: int) -> Element:
        pieces: list[bytes] = []
        for index, (start, stop, is_script) in enumerate(self._cuts):
            if start >= end:
                break
            if start >= position:
                pieces += (self.data[position:start], f"{_CUT}{index}".encode() if is_script else b"")
                position = stop
        return parse(b"".join((*pieces, self.data[position:end])))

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
                if _MAY_BE_NUMBER.search(tag) or _PAGE_FACT.search(tag.lower()) or b"language" in tag.lower():
                    kept.append(tag)
            elif name == b"link":
                if b"anonical" in tag or b"ANONICAL" in tag:
                    kept.append(tag)
            elif name in _CLOSINGS:
                if tag.endswith(b"/>"):
                    continue
                closing = _CLOSINGS[name].search(data, position)
                end = closing.start() if closing else len(data)
                if name == b"title" or (name == b"script" and _JSON_TYPE.search(tag)):
                    kept += (tag, data[position:end], b"</%s>" % name)
                if end - position > _LONG_CODE and name in (b"script", b"style"):
                    self._cuts.append((position, end, name == b"script"))
                position = end
            elif name == b"svg":
                position = self._skip_drawing(position)
            elif name == b"html":
                kept.append(tag)
            elif name == b"body":
                self._body = self._body or match.start()
            else:
                if name == b"h1":
                    self._headlines.append(match.start())
                if opening is _IN_HEAD:
                    break
        self._position = position if match and position >= 0 else len(data)
        return b"".join(kept)

    def _skip_drawing(self, start: int) -> int:
        other = _END_OF_SHAPES.search(self.data, start)
        if other is None or not self.data.startswith(b"</svg", other.start()):
            return start
        if other.start() - start > _LONG_CODE:
            self._cuts.append((start, other.start(), False))
        return other.start()
