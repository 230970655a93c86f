"""A read-only view of one page. Each part is prepared when first asked for, and only once."""

from __future__ import annotations

from collections import defaultdict
from itertools import islice

from lxml import etree

from ..options import Options
from ..parsing.keys import key_kind
from ..parsing.locales import Locale, correct_locale, make_locale
from ..parsing.shapes import Found
from ..parsing.urls import original_url, split_url
from ..parsing.written import find_written
from . import declarations
from .decoding import to_utf8
from .headline import find_headline, title_core
from .places import Places
from .text import VisibleText
from .trees import Element, parse, roots

_MOST_DATES = 3000
_TAIL = 5000  # characters
_HEADINGS = ("h1", "h2", "h3")
_MARKED = ("time", "abbr", "relative-time", "time-ago", "local-time", "amp-timeago")


class Page:
    """The cheap part: the declarations, addresses and declared locale."""

    def __init__(
        self, document: bytes | str | Element, options: Options, other_urls: tuple[str | None, ...] = ()
    ) -> None:
        self.options = options
        self._body: Body | None = None
        self.document = document if isinstance(document, etree._Element) else to_utf8(document)
        if isinstance(self.document, bytes):
            self.declared = declarations.from_markup(self.document)
        else:
            self.declared = declarations.from_tree(self.document)
        facts = self.declared.facts
        addresses = (options.url, *other_urls, facts.get("canonical"), facts.get("og:url"))
        self.urls = list(dict.fromkeys(original_url(url) for url in addresses if url))
        self.titles = list(dict.fromkeys(title_core(facts[key]) for key in ("og:title", "title") if facts.get(key)))
        tag = options.language or facts.get("lang") or facts.get("content-language") or facts.get("og:locale") or ""
        host = next(filter(None, (split_url(url)[0] for url in self.urls)), "")
        self.locale = make_locale(tag[:20], host.rpartition(".")[2][:20])

    @property
    def body(self) -> Body:
        if self._body is None:
            self._body = Body(parse(self.document) if isinstance(self.document, bytes) else self.document, self)
        return self._body


def _in_body(element: Element) -> bool:
    parent = element.getparent()
    return parent is not None and parent.tag != "head"


class Body:
    """The costly part: the tree, its text and its headline."""

    def __init__(self, tree: Element, page: Page) -> None:
        self.tree = tree
        self.read_elements: set[Element] = set()  # whose attributes a source has reported
        self._written: list[Found] | None = None
        self._attribute_values: list[str] | None = None
        self.title = page.declared.facts.get("title", "").strip()
        by_tag: dict[object, list[Element]] = defaultdict(list)
        for root in roots(tree):
            for element in root.iter("script", "style", "body", "meta", *_HEADINGS, *_MARKED):
                by_tag[element.tag].append(element)
        self.scripts = [(element, text) for element in by_tag["script"] if (text := element.text)]
        self.microdata = [meta for meta in by_tag["meta"] if key_kind(meta.get("itemprop", "")) and _in_body(meta)]
        self.marked = [*(by_tag[tag] for tag in _MARKED), self.microdata]
        self.body_classes = " ".join(element.get("class", "") for element in by_tag["body"])
        code = [text for _, text in self.scripts] + [element.text or "" for element in by_tag["style"]]
        self.text = VisibleText(tree, code)
        self.headline = find_headline([h for tag in _HEADINGS for h in by_tag[tag]], self.text, page.titles)
        self.places = Places(self.headline.element if self.headline else None)
        self.locale: Locale = page.locale if page.options.language else correct_locale(page.locale, self._sample())

    @property
    def written(self) -> list[Found]:
        """The dates in the visible text, in order."""
        if self._written is None:
            text = self.text.string
            self._written = list(islice(find_written(text, self.locale), _MOST_DATES))
            if len(self._written) == _MOST_DATES:
                # A flood of dates: skip to the end, where a footer may still date the page.
                resume = max(self._written[-1].end, len(text) - _TAIL)
                self._written += find_written(text, self.locale, resume)
        return self._written

    @property
    def attribute_values(self) -> list[str]:
        """Every distinct attribute value, in order."""
        if self._attribute_values is None:
            self._attribute_values = list(dict.fromkeys(self.tree.xpath("descendant::*/@*", smart_strings=False)))
        return self._attribute_values

    def _sample(self) -> str:
        """Some of the page's own prose, to tell its language by."""
        first = self.text.node_at(self.headline.start) if self.headline else 0
        nodes = self.text.nodes[max(first, 0) : first + 150]
        return " ".join(node[:400] for node in sorted(nodes, key=len, reverse=True)[:4])
