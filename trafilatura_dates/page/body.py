"""The visible part of a page, either around its headline or whole."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from ..model import DatePrecision
from ..parsing.keys import key_kind
from ..parsing.locales import Locale, correct_locale
from ..parsing.shapes import Found
from ..parsing.written import find_written
from .headline import Headline, find_headline
from .places import Places
from .text import MARKED_TAGS, NearText, Text, WholeText, elements_around
from .trees import Element, attributes_of, roots

_HEADINGS = ("h1", "h2", "h3")
_MOST_DATES = 1000
_MOST_PER_TAG = 24
_TAIL = 5000  # characters
_PARAGRAPH = 120


@dataclass
class Body:
    tree: Element
    text: Text
    headline: Headline | None
    marked: list[Element]  # elements made to hold dates
    locale: Locale
    scripts: list[tuple[Element, str]] = field(default_factory=list)
    classes: str = ""  # of <body>
    title: str = ""
    read_elements: set[Element] = field(default_factory=set)  # whose attributes a source has reported

    def __post_init__(self) -> None:
        self.places = Places(self.headline.element if self.headline else None)
        # The whole text is too long to search twice.
        is_whole = isinstance(self.text, WholeText)
        found = self._find(partial=is_whole)
        self.written = [date for date in found if date.stamp.precision >= DatePrecision.DAY]
        self._with_partial = found if is_whole else None

    def _find(self, partial: bool) -> list[Found]:
        text = self.text.string
        found = list(islice(find_written(text, self.locale, partial=partial), _MOST_DATES))
        if len(found) == _MOST_DATES:
            # A flood of dates: skip to the headline and the end, where the page's own may still stand.
            for start in (self.headline.start - _TAIL // 10 if self.headline else 0, len(text) - _TAIL):
                if start > found[-1].end or start == len(text) - _TAIL:
                    found += islice(find_written(text, self.locale, max(start, found[-1].end), partial), _MOST_DATES)
        return found

    @cached_property
    def paragraphs(self) -> list[int]:
        """The indexes of the text nodes that are long enough to be prose."""
        return [index for index, node in enumerate(self.text.nodes) if len(node) > _PARAGRAPH]

    @cached_property
    def partial(self) -> list[Found]:
        """The months and years in the text that belong to no full date."""
        found = self._find(partial=True) if self._with_partial is None else self._with_partial
        return [date for date in found if date.stamp.precision < DatePrecision.DAY]

    @cached_property
    def attributes(self) -> list[tuple[Element, str]]:
        """The attribute values that may hold a date. Only near the headline, since none further off could win."""
        return [
            (element, value)
            for element in elements_around(self.tree, self.headline.element if self.headline else None)
            for _, value in attributes_of(element)
            if "20" in value or "19" in value or value[:1] == "1"
        ]


def _may_hold_date(element: Element) -> bool:
    if element.tag != "meta":
        return True
    parent = element.getparent()
    return bool(key_kind(element.get("itemprop", ""))) and parent is not None and parent.tag != "head"


def _read_locale(declared: Locale, text: Text, headline: Headline | None) -> Locale:
    """Tell the language by some of the page's own prose."""
    first = max(text.node_at(headline.start), 0) if headline else 0
    longest = sorted(text.nodes[first : first + 150], key=len, reverse=True)[:3]
    return correct_locale(declared, " ".join([node[:300] for node in longest]))


def near_body(tree: Element, text: NearText, heading: Element, words: str, locale: Locale, trust_locale: bool) -> Body:
    start = text.offset_of(heading)
    headline = Headline(heading, start, start + len(words), True)
    locale = locale if trust_locale else _read_locale(locale, text, headline)
    return Body(tree, text, headline, list(filter(_may_hold_date, text.marked)), locale)


def whole_body(tree: Element, title: str, titles: list[str], locale: Locale, trust_locale: bool) -> Body:
    by_tag: dict[object, list[Element]] = defaultdict(list)
    for root in roots(tree):
        for element in root.iter("script", "style", "body", *_HEADINGS, *MARKED_TAGS):
            by_tag[element.tag].append(element)
    scripts = [(element, code) for element in by_tag["script"] if (code := element.text)]
    text = WholeText(tree, [code for _, code in scripts] + [element.text or "" for element in by_tag["style"]])
    headline = find_headline([heading for tag in _HEADINGS for heading in by_tag[tag]], text, titles)
    marked = [element for tag in MARKED_TAGS for element in islice(filter(_may_hold_date, by_tag[tag]), _MOST_PER_TAG)]
    locale = locale if trust_locale else _read_locale(locale, text, headline)
    classes = " ".join(element.get("class", "") for element in by_tag["body"])
    return Body(tree, text, headline, marked, locale, scripts, classes, title.strip())
