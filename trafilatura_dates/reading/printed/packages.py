"""The XML parts of a zip, as office files and e-books hold them, read within bounds."""

from __future__ import annotations

import posixpath
import zipfile
from collections.abc import Iterator
from urllib.parse import unquote

from lxml import etree

from ..decoding import MAX_BYTES, MAX_DOCUMENT_BYTES, UnreadableError, too_large
from ..document import Field
from ..trees import Element

_OPENING = 1_500_000  # bytes of a part that are read
_BOMB = 100  # times its packed size; real text shrinks far less
_MOST_FIELDS = 20


def opening_of(package: zipfile.ZipFile, name: str) -> bytes:
    """The start of a part, or nothing if there is none."""
    if (info := package.NameToInfo.get(name)) is None:
        return b""
    if info.file_size > (limit := MAX_BYTES if info.file_size > _BOMB * info.compress_size else MAX_DOCUMENT_BYTES):
        raise too_large(limit)
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # no format allows others
        raise zipfile.BadZipFile
    with package.open(info) as part:
        data = part.read(_OPENING)
    if b"<!ENTITY" in data.replace(b"\0", b""):
        raise UnreadableError("the document defines XML entities, which are not read")
    return data


def tree_of(package: zipfile.ZipFile, name: str) -> Element:
    """The tree of a part's start. A part that is missing is empty."""
    if not (data := opening_of(package, name)):
        return etree.Element("missing")
    parser = etree.XMLParser(
        resolve_entities=False, remove_comments=True, remove_pis=True, recover=len(data) == _OPENING
    )
    root: Element | None = etree.fromstring(data, parser)
    if root is None:
        raise zipfile.BadZipFile
    return root


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element | None, name: str) -> str:
    """An attribute's value, in whatever namespace."""
    pairs = element.items() if element is not None else ()
    return next((value for key, value in pairs if key == name or key.endswith("}" + name)), "")


def linked_part(base: str, link: str) -> str:
    return posixpath.normpath(posixpath.join("/", posixpath.dirname(base), unquote(link))).lstrip("/")


def fields_in(root: Element, carrier: str, *names: str) -> Iterator[Field]:
    for element in list(root.iter(*(f"{{*}}{name}" for name in names)))[:_MOST_FIELDS]:
        yield Field(carrier, local_name(element), element.text or "")
