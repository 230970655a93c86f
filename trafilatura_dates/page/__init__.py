"""A read-only view of one page, opened in stages of rising cost."""

from __future__ import annotations

from lxml import etree

from ..options import Options
from ..parsing.locales import make_locale
from ..parsing.urls import original_url, split_url
from .body import Body, near_body, whole_body
from .declarations import Declarations, read_head, read_rest
from .decoding import as_utf8
from .headline import first_matching, title_core
from .markup import Markup
from .text import NearText
from .trees import Element


class Page:
    """It starts with the head. Call the `read_` methods in order; the first two say if they found anything."""

    body: Body  # set by read_byline and read_body

    def __init__(
        self, document: bytes | str | Element, options: Options, other_urls: tuple[str | None, ...] = ()
    ) -> None:
        self.options = options
        self._given_urls = (options.url, *other_urls)
        self.document = document if isinstance(document, etree._Element) else as_utf8(document)
        self._source = Markup(self.document) if isinstance(self.document, bytes) else self.document
        self._whole: Element | None = None
        self.declared = Declarations()
        self._in_head = read_head(
            self._source.head() if isinstance(self._source, Markup) else self._source, self.declared
        )
        self._note_facts()

    def _note_facts(self) -> None:
        facts = self.declared.facts
        addresses = dict.fromkeys((*self._given_urls, facts.get("canonical"), facts.get("og:url")))
        self.urls = [original_url(url) for url in addresses if url]
        host = split_url(self.urls[0])[0] or split_url(self.urls[-1])[0] if self.urls else ""
        tag = self.options.language or facts.get("lang") or facts.get("content-language") or facts.get("og:locale")
        self.locale = make_locale(tag[:20] if tag else "", host.rpartition(".")[2][:20])
        self._titles: list[str] | None = None

    @property
    def titles(self) -> list[str]:
        if self._titles is None:
            given = dict.fromkeys((self.declared.facts.get("og:title"), self.declared.facts.get("title")))
            self._titles = list(dict.fromkeys([title_core(title) for title in given if title]))
        return self._titles

    def read_declarations(self) -> bool:
        """Read the declarations outside the head."""
        size = self.declared.size()
        if not isinstance(self._source, Markup):
            read_rest(self._source, self.declared, self._in_head)
        elif (rest := self._source.rest()) is not None:
            read_rest(rest, self.declared)
        if self.declared.size() == size:
            return False
        self._note_facts()
        return True

    def read_byline(self, hopeful: bool) -> bool:
        """Read the text around a heading that matches the title. `hopeful` is whether a date is declared."""
        if not self.titles:
            return False
        # Other pages are likely to be read whole, and then one parse is cheaper than two.
        hopeful = hopeful or self.declared.facts.get("og:type") == "article"
        if hopeful and isinstance(self._source, Markup) and (start := self._source.up_to_byline()) is not None:
            heading = first_matching(start, self.titles, lower_levels=False)
            if heading and not self._read_near(start, heading).reached_end:
                return True
        if heading := first_matching(self._tree(), self.titles):
            self._read_near(self._tree(), heading)
        return heading is not None

    def _read_near(self, tree: Element, heading: tuple[Element, str]) -> NearText:
        text = NearText(tree, heading[0])
        self.body = near_body(tree, text, *heading, self.locale, bool(self.options.language))
        return text

    def read_body(self) -> None:
        """Read all of the text."""
        title = self.declared.facts.get("title", "")
        self.body = whole_body(self._tree(), title, self.titles, self.locale, bool(self.options.language))
        if isinstance(self._source, Markup):
            self.body.scripts = [(element, self._source.script_text(text)) for element, text in self.body.scripts]

    def _tree(self) -> Element:
        if self._whole is None:
            self._whole = self._source.whole() if isinstance(self._source, Markup) else self._source
        return self._whole
