"""An e-book's first and last sections, and the dates of its package."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from zipfile import BadZipFile, ZipFile

from lxml import etree

from ..decoding import to_text
from ..document import Document, Field
from ..libxml import parse
from ..trees import Element
from .lines import PAGE_LENGTH, Line, document_of
from .packages import attribute, linked_part, opening_of, tree_of

_FRONT_SECTIONS = 4  # a cover, a title page and an imprint are a file each
_BLOCKS = ("p", "div", "br", "li", "td", "h1", "h2", "h3", "h4", "h5", "h6")
_BREAK = "\ue000"
_MOST_FIELDS = 20


def _fields(package_root: Element) -> Iterator[Field]:
    for element in package_root.iter("{*}date", "{*}meta"):
        if str(element.tag).endswith("}meta"):
            yield Field("package", element.get("property", ""), element.text or "")
        else:
            yield Field("package", attribute(element, "event") or "dc:date", element.text or "")


def _texts(markup: bytes) -> Iterator[str]:
    root = parse(to_text(markup, "text/html; charset=utf-8"))
    etree.strip_elements(root, "head", "script", "style", with_tail=False)
    for block in root.iter(*_BLOCKS):
        with suppress(ValueError):  # lxml reads control characters that it will not write
            block.text, block.tail = _BREAK + (block.text or ""), _BREAK + (block.tail or "")
    length = 0
    for text in "".join(map(str, root.itertext())).split(_BREAK):
        if text.strip() and length < PAGE_LENGTH:
            length += len(text)
            yield text


def read_epub(package: ZipFile, language: str | None) -> Document:
    path = attribute(tree_of(package, "META-INF/container.xml").find(".//{*}rootfile"), "full-path")
    if not len(root := tree_of(package, path)):
        raise BadZipFile
    links = {item.get("id"): item.get("href", "") for item in root.iter("{*}item")}
    names = [linked_part(path, links.get(entry.get("idref"), "")) for entry in root.iter("{*}itemref")]
    lines, page = [], 0
    for index in sorted({*range(len(names))[:_FRONT_SECTIONS], *range(len(names))[-1:]}):
        if texts := list(_texts(opening_of(package, names[index]))):  # a cover is often only a picture
            page = index + 1 if index >= _FRONT_SECTIONS else page + 1
            lines += [Line(text, page, name=f"section {index + 1}") for text in texts]
    fields = islice((field for field in _fields(root) if field.value[:4].isdecimal()), _MOST_FIELDS)
    return document_of(lines, page, fields, language or root.findtext(".//{*}language"))
