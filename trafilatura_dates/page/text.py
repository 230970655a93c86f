"""A page's text as one string, with the way back from a place in it to the element.

Asking lxml for every text node's parent costs more than the whole search for dates,
so the text is fetched bare and only the nodes that hold a date are looked up.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from itertools import accumulate, compress

from lxml import etree

from ..caches import cached
from .trees import Element, is_root

BORDER = "\0"  # between text nodes; lxml's text never holds it


@cached(2048)
def _xpath(path: str, smart: bool = True) -> etree.XPath:
    return etree.XPath(path, smart_strings=smart, regexp=False)


class VisibleText:
    def __init__(self, tree: Element, code: list[str]) -> None:
        """`code` is the text of scripts and styles, which is left out."""
        self._tree = tree
        self._axis = "/descendant::text()" if is_root(tree) else "descendant::text()"
        self._raw: list[str] = _xpath(self._axis, False)(tree)
        blank = dict.fromkeys(code, "")
        stripped = list(map(str.strip, map(blank.get, self._raw, self._raw)))  # type: ignore[arg-type]
        self._raw_index = list(compress(range(len(stripped)), stripped))
        self.nodes = list(filter(None, stripped))
        self._ends = list(accumulate(map((1).__add__, map(len, self.nodes))))
        self.string = BORDER.join(self.nodes)

    def node_at(self, offset: int) -> int:
        """The index in `nodes` of the text at an offset in `string`."""
        return min(bisect_right(self._ends, offset), len(self.nodes) - 1)

    def start_of(self, node: int) -> int:
        return self._ends[node - 1] if node > 0 else 0

    def element_of(self, node: int) -> Element:
        """The element that directly holds a text node."""
        # libxml2 stops at a literal position, but would walk the whole page for a variable.
        text = _xpath(f"{self._axis}[{self._raw_index[node] + 1}]")(self._tree)[0]
        element: Element = text.getparent()
        parent = element.getparent() if text.is_tail else element
        return parent if parent is not None else element

    def offset_of(self, element: Element) -> int:
        """The offset in `string` of the first text in or after an element."""
        text = element.text
        if text and self._raw.count(text) == 1:
            raw = self._raw.index(text)
        else:
            raw = int(_xpath("count(preceding::text())")(element))
            if not is_root(self._tree):
                raw -= int(_xpath("count(preceding::text())")(self._tree))
        return self.start_of(bisect_left(self._raw_index, raw))
