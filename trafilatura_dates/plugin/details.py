"""The modification date and the doubt, beside the one date that trafilatura knows."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from lxml import etree

from ..caches import table
from ..model import DateExtractionResult, DateProvenance, DateRole

DETAILS = ("date_modified", "date_confidence", "date_source", "date_cautions")

_HEADER_END = "\n---"


def side_of(dates: DateExtractionResult, original: bool, floor: float) -> DateProvenance:
    side = dates.original if original else dates.modified
    return side if side.confidence >= floor else DateProvenance()


def details_of(dates: DateExtractionResult, original: bool, floor: float) -> dict[str, Any]:
    side, modified = side_of(dates, original, floor), side_of(dates, False, floor)
    stated = modified.date if modified.role is DateRole.MODIFIED else None
    return dict(
        zip(DETAILS, (stated, side.confidence, side.source.name.lower(), " ".join(dates.cautions)), strict=True)
    )


@table
def _detailed_class() -> Any:
    """trafilatura's JSON and as_dict() list the `__slots__` of the document's own class, so these are all of them."""
    from trafilatura.settings import Document

    return type("Document", (Document,), {"__slots__": [*Document.__slots__, *DETAILS]})


def with_details(fields: Mapping[str, Any]) -> Any:
    """Build a document from all the fields of one of trafilatura's, and the details."""
    return _detailed_class().from_dict(fields)


def in_output(text: str, document: Any, options: Any) -> str:
    """Add the details to XML attributes or a text's header. JSON has them already; other formats have fixed fields."""
    if not (options.with_metadata and hasattr(document, "date_source")):
        return text
    # As trafilatura does, leave out what is empty.
    details = {name: str(value) for name in DETAILS if (value := getattr(document, name)) not in (None, "", 0, "none")}
    if options.format == "xml":
        root = etree.fromstring(text, etree.XMLParser(huge_tree=True))
        root.attrib.update(details)
        return etree.tostring(root, encoding="unicode")
    if options.format in ("txt", "markdown"):
        return text.replace(
            _HEADER_END, "".join(f"\n{name}: {value}" for name, value in details.items()) + _HEADER_END, 1
        )
    return text
