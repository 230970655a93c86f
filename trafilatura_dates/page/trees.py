"""UTF-8 markup to an lxml tree, however deep or broken it is."""

from __future__ import annotations

import re
import threading
from itertools import islice
from typing import Any

from lxml import etree

from .decoding import is_utf8

Element = etree._Element

_PARSERS = threading.local()  # one parser shared by threads can crash
_DEEPEST = 200
_MOST_ATTRIBUTES = 300
_LONG_TAG = re.compile(rb"<[A-Za-z][^<>]{4000,}>")
_TAG_PART = re.compile(rb"""[^\s=]+(?:=(?:"[^"]*"|'[^']*'|\S*))?""")
_NAME = re.compile(r"[a-z_][a-z0-9_.-]*")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class _ShallowBuilder:
    """A parser target that starts again from the root whenever nesting gets too deep."""

    def __init__(self) -> None:
        self._builder = etree.TreeBuilder()
        self._builder.start("html", {})
        self._open: list[str] = []

    def start(self, tag: str, attrib: dict[str, str]) -> None:
        while len(self._open) >= _DEEPEST:
            self._close_all()
        tag = tag if _NAME.fullmatch(tag) else "span"
        self._builder.start(tag, {k: _NOT_XML.sub(" ", v) for k, v in attrib.items() if _NAME.fullmatch(k)})
        self._open.append(tag)

    def end(self, _tag: str) -> None:
        if self._open:
            self._builder.end(self._open.pop())

    def data(self, text: str) -> None:
        self._builder.data(_NOT_XML.sub(" ", text))

    def _close_all(self) -> None:
        while self._open:
            self.end("")

    def close(self) -> Element:
        self._close_all()
        self._builder.end("html")
        return self._builder.close()


def _parser() -> etree.HTMLParser:
    if not hasattr(_PARSERS, "parser"):
        _PARSERS.parser = etree.HTMLParser(
            encoding="utf-8", remove_comments=True, remove_pis=True, collect_ids=False, huge_tree=True
        )
    parser: etree.HTMLParser = _PARSERS.parser
    return parser


def _trim_tag(match: re.Match[bytes]) -> bytes:
    parts = [part[0] for part in islice(_TAG_PART.finditer(match[0], 0, len(match[0]) - 1), _MOST_ATTRIBUTES)]
    return b" ".join(parts) + b">" if len(parts) == _MOST_ATTRIBUTES else match[0]


def attributes_of(element: Element) -> list[tuple[str, str]]:
    """lxml takes quadratic time to list attributes, so an absurd number counts as none."""
    return element.items() if len(element.attrib) <= _MOST_ATTRIBUTES else []


def parse(data: bytes) -> Element:
    """Return the root. Markup with no elements gives an empty one."""
    parser = _parser()
    data = data.replace(b"\0", b"")  # older libxml2 stops at the first
    if not (data.isascii() or is_utf8(data)):
        data = data.decode("utf-8", "replace").encode()
    # libxml2 takes quadratic time over one tag's attributes.
    if len(data) > 100_000 and data.count(b"=") > 3 * data.count(b"<") + 2000:
        data = _LONG_TAG.sub(_trim_tag, data)
    try:
        root = etree.fromstring(data, parser)
        # libxml2 gives up at about 2,048 levels and says so only in its log.
        last = parser.error_log.last_error
        if last is not None and last.level == etree.ErrorLevels.FATAL:
            builder: Any = _ShallowBuilder()
            root = etree.fromstring(data, etree.HTMLParser(encoding="utf-8", huge_tree=True, target=builder))
    except etree.LxmlError:
        root = None
    return root if root is not None else etree.Element("html")


def is_root(element: Element) -> bool:
    return element.getroottree().getroot() is element


def roots(tree: Element) -> list[Element]:
    """The tree and, if it is a whole document, what came after its </html>."""
    return [tree, *tree.itersiblings("*")] if is_root(tree) else [tree]
