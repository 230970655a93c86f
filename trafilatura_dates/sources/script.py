"""Dates under a telling key in scripts: state JSON, data layers and plain variables."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from itertools import islice, product

from ..model import Candidate, DatePrecision, DateSource
from ..page import Page
from ..page.declarations import is_json_ld
from ..parsing.keys import key_kind, role_of
from ..parsing.urls import split_url
from ..parsing.values import read_value

# Each pattern starts with a literal, which the regex engine finds many times faster than a choice.
_DATED_VALUE = re.compile(r"""20\d\d(?<=["';]20\d\d)(?:[-/.\\]{1,2}\d\d?[-/.\\]{1,2}\d|[01]\d[0-3]\d)""")
_TELLING_KEYS = tuple(
    re.compile(stem + r"""\w{0,20}\\{0,3}["']?\s{0,3}[:=]\s{0,3}\\{0,3}["']?(?=[\dA-Z])(?!20\d\d[-/.\\01])""")
    for stem in ("ub(?:li|_?[DdTt])", "odifi", "reate", "pdate")
)
_VALUE = re.compile(r"""\d{9,13}(?![\w:-])|(?:[^"'\\&<>\n]|\\{1,3}/){6,50}""")
# Read on reversed text, from the value back to its key.
_KEY_BEFORE = re.compile(
    r"""(?:["']|;touq&)?\\{0,3}\s{0,3}\[?\s{0,3}[:=,]\s{0,3}(?:["']|;touq&)?\\{0,3}([\w.:-]{2,50})"""
)
_BRACE = re.compile("[{}]")
_STORY_OBJECTS = [f"{name}{quote}:{{" for name in ("article", "post") for quote in ('"', "")]
_MOST_PER_SCRIPT = 60
_MOST = 100
_PART = 20_000  # characters
_OBJECT_REACH = 200_000  # characters on either side of the page's title


def _own_spans(text: str, needles: list[str]) -> list[tuple[int, int]]:
    """The stretches of text that belong directly to an object holding the page's title or slug."""
    spans = []
    for needle in needles:
        middle = -1
        for _ in range(4):
            if (middle := text.find(needle, middle + 1)) < 0:
                break
            middle += len(needle)
            after, before = text[middle : middle + _OBJECT_REACH], text[max(0, middle - _OBJECT_REACH) : middle]
            spans += [(middle + start, middle + end) for start, end in _top_level(after, "{")]
            spans += [(middle - end, middle - start) for start, end in _top_level(before[::-1], "}")]
    return spans


def _top_level(text: str, opening: str) -> Iterator[tuple[int, int]]:
    depth = start = 0
    for brace in islice(_BRACE.finditer(text), 400):
        if depth == 0:
            yield start, brace.start()
        depth += 1 if brace[0] == opening else -1
        start = brace.end()
        if depth < 0:
            return


def _likely_parts(text: str, needles: list[str]) -> list[tuple[int, int]]:
    """In megabytes of code, search for keys only at both ends and around the page's title or slug."""
    if len(text) < 6 * _PART:
        return [(0, len(text))]
    middles = (_PART, len(text) - _PART, *(found for needle in needles if (found := text.find(needle)) >= 0))
    return [(max(0, middle - _PART), middle + _PART) for middle in middles]


def _pairs(text: str, needles: list[str]) -> Iterator[tuple[int, str, str]]:
    """Yield the place, key and value of what may be dates."""
    starts = [match.start() for match in islice(_DATED_VALUE.finditer(text), 10 * _MOST_PER_SCRIPT)]
    for part, pattern in product(_likely_parts(text, needles), _TELLING_KEYS):
        starts += [match.end() for match in islice(pattern.finditer(text, *part), _MOST_PER_SCRIPT)]
    for start in sorted(set(starts)):
        key = _KEY_BEFORE.match(text[max(0, start - 70) : start][::-1])
        if key and key_kind(name := key[1][::-1]) not in (None, "other") and (value := _VALUE.match(text, start)):
            yield start, name, value[0].replace("\\", "")


def _inflate(text: str) -> str:
    """Nuxt 3 keeps a flat array in which values are indexes. Put the strings back in their objects."""
    try:
        items = json.loads(text)
    except (ValueError, RecursionError):
        return text
    if not isinstance(items, list):
        return text

    def string_at(index: object) -> str | None:
        value = items[index] if isinstance(index, int) and 0 <= index < len(items) else None
        if isinstance(value, list) and len(value) == 2 and value[0] == "Date":
            value = value[1]
        return value[:200] if isinstance(value, str) else None

    objects = (item for item in items if isinstance(item, dict))
    return json.dumps([{key: string_at(index) for key, index in item.items()} for item in objects], ensure_ascii=False)


def _needles(page: Page) -> list[str]:
    slugs = (split_url(url)[1].partition("?")[0].rstrip("/").rpartition("/")[2] for url in page.urls[:1])
    return [needle for needle in (*(title[:40] for title in page.titles[:1]), *slugs) if len(needle) >= 8]


def _in_script(text: str, page: Page) -> Iterator[Candidate]:
    needles = _needles(page)
    pairs = list(_pairs(text, needles))
    spans = _own_spans(text, needles) if pairs else []
    if pairs and not spans:
        spans = _own_spans(text, _STORY_OBJECTS)
    owned = [(any(low <= start <= high for low, high in spans), key, value) for start, key, value in pairs]
    has_own = any(own for own, _, _ in owned)
    for own, key, value in sorted(dict.fromkeys(owned), key=lambda pair: not pair[0])[:_MOST_PER_SCRIPT]:
        stamp = read_value(value, page.body.locale)
        if stamp and stamp.precision >= DatePrecision.DAY:
            kind = key_kind(key)
            whose = "own" if own else "beside-own" if has_own else "unplaced"
            signs = [f"script:{kind}", f"script:{whose}", f"script:{whose}:{kind}"]
            yield Candidate(stamp, DateSource.SCRIPT, role_of(kind), f"script: {key}", signs, shape=(key, own))


def scripts(page: Page) -> Iterator[Candidate]:
    texts = [
        _inflate(text) if element.get("id") == "__NUXT_DATA__" else text
        for element, text in page.body.scripts
        if not is_json_ld(element)
    ]
    # One search over all of them is cheaper; the braces keep one script's objects from the next.
    return islice(_in_script("\n}{\n".join(texts), page), _MOST)


def state_attributes(page: Page) -> Iterator[Candidate]:
    """Some frameworks keep their state JSON in an attribute."""
    texts = [value for _, value in page.body.attributes if value[:1] == "{" and "ublish" in value]
    return islice(_in_script("\n}{\n".join(texts), page), _MOST)
