"""A tree to a Document. The tree is read in place, and never changed."""

from __future__ import annotations

from functools import partial

from ...parsing.locales import make_locale
from ...parsing.urls import split_url
from ..document import Document
from ..titles import title_core
from ..trees import Element, by_tag
from . import declarations
from .body import read_body

_LONGEST_TAG = 20


def read_html(tree: Element, url: str | None, other_urls: tuple[str, ...], language: str | None) -> Document:
    elements = by_tag(tree, ("meta", "link", "script", "title"))
    about, fields = declarations.read_metas(elements["meta"])
    links = declarations.read_links(elements["link"])
    addresses = declarations.addresses_of(tree, (url, *other_urls), links, about.get("og:url"))
    given_titles = dict.fromkeys((about.get("og:title"), elements["title"][0].text if elements["title"] else None))
    titles = tuple(dict.fromkeys([title_core(title) for title in given_titles if title]))
    tag = (
        language or tree.get("lang") or tree.get("xml:lang") or about.get("content-language") or about.get("og:locale")
    )
    host = next(filter(None, [split_url(address)[0] for address in addresses]), "")
    json_ld, other_scripts = declarations.sort_scripts(elements["script"])
    return Document(
        locale=make_locale((tag or "")[:_LONGEST_TAG], host.rpartition(".")[2][:_LONGEST_TAG]),
        body=partial(read_body, tree, elements["script"], titles),
        scripts=partial(declarations.code_of, other_scripts),
        addresses=addresses,
        titles=titles,
        fields=declarations.with_items(fields, titles),
        json_ld=json_ld,
        preview_image=about.get("og:image", ""),
        stated_type=about.get("og:type", "").lower(),
        has_next_page="next" in links,
    )
