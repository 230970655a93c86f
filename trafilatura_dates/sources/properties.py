"""Dates in a file's own properties, and in a text's front matter."""

from __future__ import annotations

from collections.abc import Iterator

from ..model import DateSource
from ..options import Options
from ..parsing.keys import key_kind, role_of
from ..parsing.values import read_value
from ..reading.document import Document
from .candidate import Candidate, Naming

# Where a name means something else than its words say. Dublin Core's "date" is another event in each format.
_KINDS = {
    ("XMP", "prism:coverDate"): "released",
    ("meta.xml", "date"): "modified",
    ("package", "dc:date"): "published",
    ("package", "conversion"): "created",
    ("front matter", "date"): "published",
    ("front matter", "Date"): "published",
}


def properties(document: Document, _: Options) -> Iterator[Candidate]:
    created = set()
    for carrier, key, value, _item in document.fields:
        kind, stamp = _KINDS.get((carrier, key)) or key_kind(key), read_value(value, document.locale)
        if stamp is None or kind in (None, "other"):
            continue
        is_typed = carrier == "front matter"  # by a person, where the rest is stamped by a program
        if kind == "created":
            created.add(stamp.value.date())
        elif kind == "modified" and stamp.value.date() in created and not is_typed:
            continue  # saving a new file sets both
        source, scheme = (DateSource.META, "front-matter") if is_typed else (DateSource.DOCUMENT_INFO, "file")
        yield Candidate(stamp, source, role_of(kind), f"{carrier}: {key}", value, Naming(kind or "", scheme))
