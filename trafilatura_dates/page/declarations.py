"""What a page declares about itself: meta tags, JSON-LD, its title, address and language.

They are read in two parts: the head, taken to end at the first <div> or <h1>, and the rest.
One function reads a caller's tree or an excerpt of the markup, so both give the same declarations.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice

from ..caches import cached
from ..parsing.keys import LONGEST_KEY, key_kind
from .trees import Element, roots

_TAGS = ("meta", "link", "script", "title")
_JSON_TYPES = ("ld+json", "settings+json")
_KEY_ATTRIBUTES = frozenset(("property", "name", "http-equiv", "itemprop", "pubdate"))
_PAGE_FACTS = {"og:url", "og:type", "og:title", "og:image", "og:locale", "content-language"}
_DATED = "dated"


@dataclass(slots=True)
class Declarations:
    dated_metas: list[tuple[str, str, str]] = field(default_factory=list)  # attribute, key, content
    json_ld: list[str] = field(default_factory=list)
    facts: dict[str, str] = field(default_factory=dict)  # "lang", "title", "canonical" and _PAGE_FACTS

    def size(self) -> int:
        return len(self.dated_metas) + len(self.json_ld) + len(self.facts)


@cached(4096)
def _use_of(key: str) -> str | None:
    """The page fact that a meta key names, or that it names a date."""
    if key.lower() in _PAGE_FACTS:
        return key.lower()
    kind = key_kind(key)
    return _DATED if kind and (kind != "other" or "copyright" in key.lower()) else None


def is_json_ld(script: Element) -> bool:
    kind = script.get("type")
    return kind is not None and "+" in kind and kind.lower().partition(";")[0].strip().endswith(_JSON_TYPES)


def _read(elements: Iterator[Element], found: Declarations) -> list[Element]:
    """Read up to the first <div> or <h1>, and return the elements before it."""
    facts, read = found.facts, []
    for element in elements:
        tag = element.tag
        if tag == "meta":
            for attribute, key in element.items():
                if attribute in _KEY_ATTRIBUTES and len(key) <= LONGEST_KEY and (use := _use_of(key)):
                    content = element.get("content") or element.get("datetime") or element.get("value")
                    if content and use is _DATED:
                        found.dated_metas.append((attribute, key, content))
                        break
                    if content and use not in facts:
                        facts[use] = content
        elif tag == "link":
            if element.get("rel") in ("canonical", "Canonical", "CANONICAL") and (address := element.get("href")):
                facts.setdefault("canonical", address)
        elif tag == "script":
            if is_json_ld(element) and (text := element.text):
                found.json_ld.append(text)
        elif tag == "title":
            facts.setdefault("title", element.text or "")
        else:
            break
        read.append(element)
    return read


def _elements(tree: Element, *more: str) -> Iterator[Element]:
    return chain.from_iterable(root.iter(*_TAGS, *more) for root in roots(tree))


def read_head(tree: Element, found: Declarations) -> list[Element]:
    """Add the head's declarations, and return their elements. While those are held, lxml passes them quickly."""
    if language := tree.get("lang") or tree.get("xml:lang"):
        found.facts["lang"] = language
    return _read(_elements(tree, "div", "h1"), found)


def read_rest(tree: Element, found: Declarations, in_head: Sequence[Element] = ()) -> None:
    _read(islice(_elements(tree), len(in_head), None), found)
