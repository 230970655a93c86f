"""What a page declares about itself: meta tags, JSON-LD, its title, address and language.

These are cut out of the markup and parsed alone, which is several times cheaper than parsing the page.
One function then reads that excerpt or a caller's whole tree, so both give the same declarations.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from ..parsing.keys import key_kind
from .trees import Element, parse, roots

_OPENING = re.compile(
    rb"""<(?:!--|(meta|link|html|script|style|title|textarea|iframe)(?=[\s/>])"""
    rb"""[^>=]*(?:=\s*(?:"[^"]*"|'[^']*'|)[^>=]*){0,200}>?)""",
    re.IGNORECASE,
)
_CLOSINGS = {
    name: re.compile(b"</" + name, re.IGNORECASE) for name in (b"script", b"style", b"title", b"textarea", b"iframe")
}
_USEFUL_META = re.compile(rb"\d\d|og:|language|[\x80-\xff]", re.IGNORECASE)
_JSON_TYPES = ("ld+json", "settings+json")
_KEY_ATTRIBUTES = ("property", "name", "http-equiv", "itemprop", "pubdate")
_PAGE_FACTS = {"og:url", "og:type", "og:title", "og:image", "og:locale", "content-language"}


@dataclass(slots=True)
class Declarations:
    dated_metas: list[tuple[str, str, str]] = field(default_factory=list)  # attribute, key, content
    json_ld: list[str] = field(default_factory=list)
    facts: dict[str, str] = field(default_factory=dict)  # "lang", "title", "canonical" and _PAGE_FACTS


def _excerpt(data: bytes) -> bytes:
    kept = []
    position = 0
    while match := _OPENING.search(data, position):
        position, name, tag = match.end(), (match[1] or b"").lower(), match[0]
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
            if name == b"title" or (name == b"script" and b"json" in tag.lower()):
                if name == b"title" or b"application/json" not in tag:
                    kept += (tag, data[position:end], b"</" + name + b">")
            position = end
        elif name == b"html":
            kept.append(tag)
        elif not name:
            position = data.find(b"-->", position - 2)
            if position < 0:
                break
    return b"".join(kept)


def _read_meta(element: Element, found: Declarations) -> None:
    attributes = dict(element.items())
    content = attributes.get("content") or attributes.get("datetime") or attributes.get("value")
    if not content:
        return
    for attribute in _KEY_ATTRIBUTES:
        if key := attributes.get(attribute):
            if key.lower() in _PAGE_FACTS:
                found.facts.setdefault(key.lower(), content)
            elif (kind := key_kind(key)) and (kind != "other" or "copyright" in key.lower()):
                found.dated_metas.append((attribute, key, content))
                return


def is_json_ld(script: Element) -> bool:
    kind = script.get("type")
    return kind is not None and kind.lower().partition(";")[0].strip().endswith(_JSON_TYPES)


def from_tree(tree: Element) -> Declarations:
    found = Declarations()
    if language := tree.get("lang") or tree.get("xml:lang"):
        found.facts["lang"] = language
    for root in roots(tree):
        for element in root.iter("meta", "link", "script", "title"):
            tag = element.tag
            if tag == "meta":
                _read_meta(element, found)
            elif tag == "script":
                if is_json_ld(element) and (text := element.text):
                    found.json_ld.append(text)
            elif tag == "title":
                found.facts.setdefault("title", element.text or "")
            elif (element.get("rel") or "").lower() == "canonical" and (address := element.get("href")):
                found.facts.setdefault("canonical", address)
    return found


def from_markup(data: bytes) -> Declarations:
    return from_tree(parse(_excerpt(data)))
