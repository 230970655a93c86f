"""htmldate.utils"""

import logging

from lxml.html import HtmlElement

from . import _inputs
from ._missing import not_provided

_LOGGER = logging.getLogger("htmldate")
_LOGGER.addHandler(logging.NullHandler())


def fetch_url(url: str) -> str | None:
    """Return a page's text, or log the cause and return None."""
    try:
        return _inputs.fetch(url)
    except ValueError as error:
        _LOGGER.error("%s", error)
        return None


def load_html(htmlobject: bytes | str | HtmlElement) -> HtmlElement | None:
    """Return the tree of a document or URL, or None if it is not HTML."""
    document = _inputs.read(htmlobject)
    return _inputs.parse(document) if isinstance(document, str) else document


__getattr__ = not_provided(__name__)
