"""What a pasted text or chosen file holds, by the command's own readers."""

from __future__ import annotations

import base64
import io
import math
from collections.abc import Iterable
from contextlib import ExitStack
from itertools import islice
from typing import Any, Literal

from ..bulk.inputs.columns import Wishes
from ..bulk.inputs.files import Source, is_table
from ..bulk.inputs.lists import items_of, listing_of, no_rows, open_sheet, row_text
from ..bulk.inputs.urls import is_url
from ..bulk.outputs.grids import as_text
from ..bulk.records import Item, Skip
from ..reading.decoding import to_text
from ..reading.sniffing import ARCHIVES, FEEDS, sniff, start_of

Use = Literal["document", "list", "feed", "archive"]

_LISTED_SHARE = 0.2  # of a text's lines that start with a URL, from which on it is a list
_PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".md")
_LONGEST_ANSWER = 200_000_000  # characters of cells, which a small compressed file can hold


def use_of_upload(name: str, data: bytes) -> Use:
    kind, start, suffix = sniff(data), start_of(data), Source(name, True).suffix
    if kind in ARCHIVES or kind in FEEDS:
        return "feed" if kind in FEEDS else "archive"
    if kind in ("text", "markup") and suffix not in _PAGE_SUFFIXES:
        # The page has no -i to say that a text is a list, so less will do here than in the command.
        text = to_text(start).lstrip()
        lines = [line for line in text.splitlines() if line.strip() and not line.startswith("#")]
        if (kind == "text" and sum(map(is_url, lines)) > _LISTED_SHARE * len(lines)) or text.startswith(('{"', "[{")):
            return "list"
    return "list" if is_table(kind, suffix, start) else "document"


def _entry(item: Item) -> dict[str, Any]:
    fields: dict[str, Any] = {"name": item.input, "url": item.url, "error": item.error, "hints": dict(item.hints)}
    if item.content is not None:
        content = b"\xef\xbb\xbf" + item.content if item.content_type else item.content  # it was text, and stays UTF-8
        fields |= {
            "data": base64.b64encode(content).decode(),
            "savedAt": item.fetched_at and item.fetched_at.isoformat(),
        }
    return {key: value for key, value in fields.items() if value}


def entries_of(items: Iterable[Item | Skip], most: int) -> list[dict[str, Any]]:
    entries = [_entry(item) for item in islice((item for item in items if isinstance(item, Item)), most + 1)]
    if len(entries) > most:
        raise ValueError(too_many(most))
    return entries


def too_many(most: int) -> str:
    return f"a run takes at most {most} URLs on this server. Split the list, or use the trafilatura-dates command"


def _cell(cell: Any) -> Any:
    is_number = isinstance(cell, (int, float)) and abs(cell) < 1e15 and math.isfinite(cell)
    return cell if is_number else as_text(cell) or ""


def read_list(upload: Item, wishes: Wishes, most: int) -> dict[str, Any]:
    """Runs in a worker, since a workbook may take long. Raise ValueError with the cause."""
    with ExitStack() as stack:
        sheet = open_sheet(stack, io.BytesIO(upload.content or b""), upload.input, wishes.sheet)
        listing, rows, size = listing_of(sheet, upload.input, wishes), [], 0
        for row in islice(listing.sheet.rows, most + 1):
            rows.append(row)
            if (
                size := size + sum(len(cell) for cell in row.cells if isinstance(cell, (str, bytes)))
            ) > _LONGEST_ANSWER:
                raise ValueError("the table is too large for this page. Use the trafilatura-dates command")
        if not rows:
            raise ValueError(no_rows(listing))
        answer: dict[str, Any] = {
            "kind": "list" if sheet.kind == "list" else "table",
            "inputs": entries_of(items_of(listing._replace(sheet=sheet._replace(rows=iter(rows)))), most),
            "above": list(map(row_text, sheet.above)),
        }
        if sheet.kind == "list":
            return answer | {"above": answer["above"] + sheet.names}
        url, html, *_, tied = listing.columns
        width = max(len(sheet.names), *(len(row.cells) for row in rows))
        return answer | {
            "names": list(map(sheet.name_of, range(width))),
            "cells": [[_cell(row.cell(column)) for column in range(width)] for row in rows],
            "column": None if tied else url,
            "pagesColumn": html,
            "sheets": [sheet.title, *sheet.other_titles] if sheet.other_titles else [],
        }
