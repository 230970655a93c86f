"""htmldate's rules for what counts as a document."""

from lxml import etree, html

from trafilatura_dates.download import download
from trafilatura_dates.page.decoding import MAX_BYTES, to_utf8


def read(htmlobject: object) -> bytes | html.HtmlElement | None:
    """Return a tree as it is, and anything else as UTF-8; None for what does not look like HTML."""
    if isinstance(htmlobject, html.HtmlElement):
        return htmlobject
    if not isinstance(htmlobject, (bytes, str)):
        raise TypeError(f"incompatible input type: {type(htmlobject)}")
    if isinstance(htmlobject, str):
        if htmlobject.startswith("http") and " " not in htmlobject:
            data = fetch(htmlobject)
        else:
            data = htmlobject[:MAX_BYTES].encode("utf-8", "replace")
    else:
        data = htmlobject
    try:
        # htmldate takes input of any size without raising, so read as much as the engine allows.
        data = to_utf8(data[:MAX_BYTES])[:MAX_BYTES]
    except ValueError:
        return None
    if "html" in data[:200].decode("utf-8", "ignore")[:50].lower():
        return data
    tree = parse(data)
    return data if tree is not None and len(tree) > 1 else None


def fetch(url: str) -> bytes:
    content = download(url).utf8
    if not content:
        raise ValueError(f"could not download {url}: the response is empty")
    return content


def parse(data: bytes) -> html.HtmlElement | None:
    try:
        return html.fromstring(data, parser=html.HTMLParser(encoding="utf-8", remove_pis=True, huge_tree=True))
    except etree.LxmlError:
        return None
