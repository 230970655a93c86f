"""Visible text as one string, with the way back from a place in it to the element."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate, chain, compress, islice, takewhile

from lxml import etree

from ..caches import cached
from .trees import Element, is_root

BORDER = "\0"  # between text nodes; lxml's text never holds it
MARKED_TAGS = ("time", "abbr", "data", "relative-time", "time-ago", "local-time", "amp-timeago", "meta")

_UNSEEN = frozenset(("script", "style", "svg", "select", "head"))
_NODES_BEFORE, _NODES_AFTER = 10, 24
_CHARACTERS_BEFORE, _CHARACTERS_AFTER = 300, 700
_ELEMENTS_AFTER = 160
_MOST_STEPS = 250  # through elements, most of which hold no text


@cached(2048)
def _xpath(path: str, smart: bool = True) -> etree.XPath:
    return etree.XPath(path, smart_strings=smart, regexp=False)


class Text:
    """Stripped text nodes, and their joined string."""

    def __init__(self, nodes: list[str]) -> None:
        self.nodes = nodes
        self.string = BORDER.join(nodes)
        self._ends = list(accumulate(map((1).__add__, map(len, nodes))))

    def node_at(self, offset: int) -> int:
        """The index in `nodes` of the text at an offset in `string`."""
        node = bisect_right(self._ends, offset)
        return node if node < len(self.nodes) else node - 1

    def start_of(self, node: int) -> int:
        return self._ends[node - 1] if node > 0 else 0

    def element_of(self, node: int) -> Element:
        """The element that directly holds a text node."""
        raise NotImplementedError

    def offset_of(self, element: Element) -> int:
        """The offset in `string` of the first text in or after an element."""
        raise NotImplementedError


class WholeText(Text):
    """Asking lxml for every node's parent costs more than the search for dates, so each is looked up on demand."""

    def __init__(self, tree: Element, code: list[str]) -> None:
        """`code` is the text of scripts and styles, which is left out."""
        self._tree = tree
        self._axis = "/descendant::text()" if is_root(tree) else "descendant::text()"
        self._raw: list[str] = _xpath(self._axis, False)(tree)
        blank = dict.fromkeys(code, "")
        stripped = list(map(str.strip, map(blank.get, self._raw, self._raw)))  # type: ignore[arg-type]
        self._raw_index = list(compress(range(len(stripped)), stripped))
        self._last: tuple[Element, int] | None = None  # an element, and the index of the last text inside it
        super().__init__(list(filter(None, stripped)))

    def element_of(self, node: int) -> Element:
        raw = self._raw_index[node]
        # libxml2 stops at a literal position, but would walk the whole page for a variable.
        if self._last and self._last[1] < raw:
            found = _xpath(f"following::text()[{raw - self._last[1]}]")(self._last[0])
        else:
            found = _xpath(f"{self._axis}[{raw + 1}]")(self._tree)
        element: Element = found[0].getparent()
        if found[0].is_tail:
            parent = element.getparent()
            return parent if parent is not None else element
        if not len(element) and element.text == self._raw[raw]:
            self._last = element, raw
        return element

    def offset_of(self, element: Element) -> int:
        text = element.text
        if text and self._raw.count(text) == 1:
            raw = self._raw.index(text)
        else:
            raw = int(_xpath("count(preceding::text())")(element))
            if not is_root(self._tree):
                raw -= int(_xpath("count(preceding::text())")(self._tree))
        return self.start_of(bisect_left(self._raw_index, raw))


_Step = tuple[str | None, Element, bool]  # some text, its holder, and whether that element starts here


def _forwards(start: Element, tree: Element) -> Iterator[_Step]:
    holders = list(start.iterancestors())[::-1]
    element = start
    while True:
        seen = isinstance(element.tag, str) and element.tag not in _UNSEEN
        if seen:
            yield element.text, element, True
            if (child := next(iter(element), None)) is not None:
                holders.append(element)
                element = child
                continue
        while element is not tree and holders:
            yield element.tail, holders[-1], False
            if (sibling := element.getnext()) is not None:
                element = sibling
                break
            element = holders.pop()
        else:
            return


def _backwards(start: Element, tree: Element) -> Iterator[_Step]:
    holders = list(start.iterancestors())[::-1]
    element = start
    while element is not tree and holders:
        previous = element.getprevious()
        if previous is None:
            element = holders.pop()
            yield element.text, element, True
            continue
        while True:
            element = previous
            yield element.tail, holders[-1], False
            if not isinstance(element.tag, str) or element.tag in _UNSEEN:
                break
            if (previous := next(reversed(element), None)) is None:
                yield element.text, element, True
                break
            holders.append(element)


def elements_around(tree: Element, headline: Element | None) -> list[Element]:
    """Some two hundred elements around a headline, or else the first ones."""
    if headline is None:
        body = tree.find("body")
        return list(islice((tree if body is None else body).iter("*"), _MOST_STEPS * 2))
    holders = [headline, *headline.iterancestors()]
    before = [holder for _, holder, starts in islice(_backwards(headline, tree), _MOST_STEPS // 4) if starts]
    later = (
        sibling for holder in takewhile(lambda up: up is not tree, holders) for sibling in holder.itersiblings("*")
    )
    after = chain.from_iterable(element.iter("*") for element in chain((headline,), later))
    return list(dict.fromkeys((*reversed(holders[1:]), *reversed(before), *islice(after, _ELEMENTS_AFTER))))


def _take(steps: Iterator[_Step], most_nodes: int, characters: int) -> tuple[list[_Step], bool]:
    """Keep the steps with text or a marked element, until there are enough. Say if the page ended first."""
    kept: list[_Step] = []
    for count, (text, holder, starts) in enumerate(steps):
        if text and (text := text.strip()):
            kept.append((text, holder, starts))
            most_nodes, characters = most_nodes - 1, characters - len(text)
        elif starts and holder.tag in MARKED_TAGS:
            kept.append((None, holder, starts))
        if not most_nodes or characters < 0 or count == _MOST_STEPS:
            return kept, False
    return kept, True


class NearText(Text):
    """The text around a headline, found without visiting the rest of the page."""

    def __init__(self, tree: Element, headline: Element) -> None:
        before, _ = _take(_backwards(headline, tree), _NODES_BEFORE, _CHARACTERS_BEFORE)
        after, self.reached_end = _take(_forwards(headline, tree), _NODES_AFTER, _CHARACTERS_AFTER)
        nodes: list[str] = []
        self._holders: list[Element] = []
        self._first_nodes = {headline: sum(text is not None for text, _, _ in before)}
        self.marked: list[Element] = []
        for text, holder, starts in (*reversed(before), *after):
            if starts and holder.tag in MARKED_TAGS:
                self.marked.append(holder)
                self._first_nodes[holder] = len(nodes)
            if text:
                nodes.append(text)
                self._holders.append(holder)
        super().__init__(nodes)

    def element_of(self, node: int) -> Element:
        return self._holders[node]

    def offset_of(self, element: Element) -> int:
        return self.start_of(self._first_nodes[element])
