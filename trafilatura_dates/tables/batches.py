"""A batch of documents in; an Arrow table with one row for each out."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import pyarrow as pa

from ..bulk.inputs.cells import document_item, saved_at
from ..bulk.outputs.flat_rows import DATE_COLUMNS, flat_row
from ..bulk.records import Job, date_item
from ..options import check_options
from .arrow import ARROW_TYPES, value_of

SCHEMA = pa.schema([(name, ARROW_TYPES[kind]) for name, kind in DATE_COLUMNS.items()])


def _cells(name: str, column: Any, length: int | None = None) -> list[Any]:
    if isinstance(column, (str, bytes, dict)) or not isinstance(column, Iterable):
        raise TypeError(f"{name} must be a sequence or an Arrow column, not {type(column).__name__}")
    cells = list(column)
    if length not in (None, len(cells)):
        raise ValueError(f"{name} has {len(cells)} values for {length} documents")
    return cells


def _plain(cell: Any) -> Any:
    return value_of(cell) if isinstance(cell, pa.Scalar) else cell


def date_batch(documents: Any, urls: Any = None, fetched_at: Any = None, **options: Any) -> pa.Table:
    """Date each document, and give a table of `SCHEMA`. Nothing is downloaded.

    Args:
        documents: A sequence or Arrow column of str or bytes. A missing or bad one is its row's `error`.
        urls: Their addresses, as evidence.
        fetched_at: When each was saved, or one time for all.
        options: Those of `find_dates`.
    """
    check_options(**options)
    pages = _cells("documents", documents)
    addresses = [None] * len(pages) if urls is None else _cells("urls", urls, len(pages))
    if isinstance(fetched_at, str) or not isinstance(fetched_at, Iterable):
        fetched_at = [saved_at(_plain(fetched_at))] * len(pages)
    job, rows = Job(options), zip(pages, addresses, _cells("fetched_at", fetched_at, len(pages)), strict=True)
    records = (date_item(document_item(f"document {n}", *map(_plain, row)), job) for n, row in enumerate(rows))
    return pa.Table.from_pylist([flat_row(record, DATE_COLUMNS) for record in records], SCHEMA)
