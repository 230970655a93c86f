"""Dates in JSON-LD, with what kind of thing each one dates."""

from __future__ import annotations

import html
import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from ..caches import cached
from ..model import Candidate, DateRole, DateSource
from ..page import Page
from ..page.headline import likeness
from ..parsing.keys import LONGEST_KEY, key_kind, role_of
from ..parsing.values import read_value

# The first pattern that matches a node's @type names its group.
_GROUPS = tuple(
    (group, re.compile(pattern, re.IGNORECASE))
    for group, pattern in (
        ("comment", r"comment|answer$|^(user)?review$|rating"),
        ("thread", r"discussion|question|qapage|socialmedia"),
        ("article", r"article|posting|report|recipe|howto|thesis|news|episode|course|dataset"),
        ("listing", r"collection|searchresults|itemlist|profilepage|^blog$"),
        ("page", r"page"),
        ("media", r"video|image|audio|media|photo|clip"),
        ("site", r"site|organi[sz]ation|person|business|corporation|brand"),
        ("thing", r"event|product|offer|book|movie|software|application|game|album|series"),
    )
)
# A node under one of these keys is still the page itself.
_OWN_KEYS = {"", "@graph", "mainentity", "mainentityofpage"}
_LIST_KEYS = {"itemlistelement", "item", "blogpost", "blogposts", "haspart", "liveblogupdate"}
_COMMENT_KEYS = {"comment", "comments", "review", "reviews", "suggestedanswer", "acceptedanswer"}
# The commonest keys that hold no date of the page, nor any node that does.
_PLAIN_KEYS = frozenset(
    "@context @id @type name url headline description inLanguage keywords articleSection width height position "
    "publisher author logo image thumbnailUrl primaryImageOfPage breadcrumb potentialAction sameAs address".split()
)
_JSON = json.JSONDecoder(strict=False)
_MOST_DATES = 300
_TOKEN = re.compile(
    r"""(?P<brace>[{}])|["']?(?<![\w@])(?P<key>@?\w{1,40})["']?\s{0,9}:\s{0,9}"""
    r"""(?:\[?\s{0,9}["'](?P<text>[^"'\n{}]{0,200})["']|(?P<number>\d{4,13})\b)?"""
)
_ESCAPED_QUOTE = re.compile(r"""\\{1,7}(?:["']|u0022|x22)""")


class _Node(NamedTuple):
    fields: dict[str, Any]
    under: str  # the key, in lower case, by which it left the page's own nodes


def _walk(data: Any) -> Iterator[_Node]:
    stack = [(data, "")]
    while stack:
        value, under = stack.pop()
        if isinstance(value, list):
            stack += [(item, under) for item in reversed(value) if isinstance(item, (dict, list))]
        elif isinstance(value, dict):
            yield _Node(value, under)
            stack += [
                (item, under if under not in _OWN_KEYS else key.lower())
                for key, item in reversed(value.items())
                if key not in _PLAIN_KEYS and isinstance(item, (dict, list))
            ]


def _salvage(text: str) -> Iterator[_Node]:
    """Read what a JSON parser refuses, trusting only braces and `key: value` pairs."""
    text = _ESCAPED_QUOTE.sub('"', html.unescape(text) if "&" in text and '"@' not in text else text).replace(
        "\\/", "/"
    )
    stack: list[_Node] = []
    nodes = [_Node({}, "")]
    key = ""
    for token in islice(_TOKEN.finditer(text), 50_000):
        if token["brace"] == "{":
            under = stack[-1].under if stack else ""
            stack.append(_Node({}, under if under not in _OWN_KEYS else key.lower()))
            nodes.append(stack[-1])
        elif token["brace"]:
            # The next object in the same array is under the same key.
            key = stack.pop().under if stack else ""
        elif value := token["text"] or token["number"]:
            (stack[-1] if stack else nodes[0]).fields.setdefault(token["key"], value)
            key = ""
        else:
            key = token["key"]
    return iter(nodes)


def _nodes(text: str) -> Iterator[_Node]:
    try:
        data = _JSON.decode(text)
    except (ValueError, RecursionError):
        return _salvage(text)
    return _salvage(data) if isinstance(data, str) else _walk(data)


@cached(512)
def type_group(name: str) -> str:
    name = name.rpartition("/")[2]
    return next((group for group, pattern in _GROUPS if pattern.search(name)), "other" if name else "untyped")


def _scalar(value: Any) -> str:
    if isinstance(value, list):
        value = value[0] if value else None
    if isinstance(value, dict):
        value = value.get("@value")
    return value if isinstance(value, str) else str(value) if isinstance(value, int) and abs(value) < 1e15 else ""


def _describe(node: _Node, page: Page) -> tuple[str, list[str]]:
    name = _scalar(node.fields.get("@type"))[:60]
    group = type_group(name)
    if node.under in _COMMENT_KEYS:
        group = "comment"
    elif group == "comment" and node.under in _OWN_KEYS and "itemReviewed" in node.fields:
        group = "review"  # the page itself may be a review
    signs = [f"json-ld:{group}"]
    if node.under not in _OWN_KEYS:
        signs.append("json-ld:listed" if node.under in _LIST_KEYS else "json-ld:nested")
    title = _scalar(node.fields.get("headline") or node.fields.get("name"))
    if title and page.titles:
        is_same = likeness(title, page.titles) >= 0.5
        signs.append("json-ld:same-title" if is_same else "json-ld:other-title")
        if is_same and group == "media" and node.under in _OWN_KEYS:
            signs.append("json-ld:media:is-the-page")
    return name or "JSON-LD", signs


@cached(2048)
def _is_dated(key: str) -> bool:
    return key_kind(key) not in (None, "other") or key == "copyrightYear"


def _dates(page: Page) -> Iterator[Candidate]:
    for text in page.declared.json_ld:
        if "date" not in text and "Date" not in text and "Year" not in text and "ublished" not in text:
            continue
        for node in _nodes(text):
            described = None
            for key in [key for key in node.fields if key not in _PLAIN_KEYS and _is_dated(key[-LONGEST_KEY:])]:
                value = node.fields[key]
                kind = key_kind(key)
                if not (stamp := read_value(_scalar(value), page.locale)):
                    continue
                name, signs = described = described or _describe(node, page)
                detail = f"{name}.{key}"
                if kind == "other":
                    yield Candidate(stamp, DateSource.COPYRIGHT, DateRole.UNSTATED, detail)
                else:
                    signs = [*signs, f"key:{kind}", f"json-ld:key:{kind}"]
                    yield Candidate(stamp, DateSource.JSON_LD, role_of(kind), detail, signs, shape=(detail, node.under))


def json_ld(page: Page) -> Iterator[Candidate]:
    return islice(_dates(page), _MOST_DATES)
