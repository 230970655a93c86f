"""Every output column once: its name, type, value and meaning.

To add a column, add a row at the end of COLUMNS. Users' files hold the others, in this order.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from datetime import date, datetime
from enum import Flag, auto
from operator import attrgetter
from typing import Any, NamedTuple

from .model import DatePrecision, DateProvenance, DateRole, RankedCandidate, Record


class Shape(Flag):
    """The outputs that have a column without being asked for it. Any output can pick any column."""

    NONE = 0
    ROW = auto()  # as_row(); its columns are fixed
    BATCH = auto()  # date_batch() and flat datatrove metadata; fixed too
    JSON = auto()  # the keys of a record
    CSV = auto()
    TYPED = auto()  # xlsx and Parquet
    KEPT = auto()  # beside a table's own columns, in CSV or JSONL
    KEPT_TYPED = auto()  # the same in xlsx or Parquet


class Column(NamedTuple):
    name: str
    kind: type
    value: Callable[[Record], Any]  # None where there is none
    meaning: str
    shapes: Shape = Shape.NONE
    needs: str = ""  # the flag that has its value worked out, and adds it to those shapes


_NO_DATE = DateProvenance()
_TYPED = Shape.TYPED | Shape.KEPT_TYPED
_ALONE = Shape.JSON | Shape.CSV | Shape.TYPED  # a table's own columns say what the input was
_FILES = _ALONE | Shape.KEPT | Shape.KEPT_TYPED
_ROWS = (_FILES | Shape.ROW | Shape.BATCH) & ~Shape.JSON  # a record has these under "row"
_published: Callable[[Record], DateProvenance] = attrgetter("result.original")


def _modified(record: Record) -> DateProvenance:
    """Only a modification that the page states. The result's side falls back on the publication."""
    return record.result.modified if record.result.modified.role is DateRole.MODIFIED else _NO_DATE


def _time(side: DateProvenance) -> str | None:
    return side.value.isoformat() if side.value and side.precision is DatePrecision.TIME else None


def _firm_day(side: DateProvenance) -> date | None:
    return side.day if side.firm else None


def _seconds(moment: datetime | None) -> str | None:
    return moment.isoformat(timespec="seconds") if moment else None


def _as_json(candidates: Iterable[RankedCandidate]) -> str:
    return json.dumps([candidate.as_dict() for candidate in candidates], ensure_ascii=False)


def _side(name: str, side: Callable[[Record], DateProvenance], event: str) -> Iterator[Column]:
    rows: list[tuple[str, type, Callable[[Record], Any], str]] = [
        ("on", str, lambda r: side(r).stated, f"The {event} as the page gives it: `2019-06-08`, `2019-06` or `2019`"),
        ("at", str, lambda r: _time(side(r)), "Its time in ISO 8601, if the page gives one"),
        ("firm", bool, lambda r: side(r).firm, "Whether that date can be used without a check"),
        ("confidence", float, lambda r: float(side(r).confidence), "Its confidence, from 0 to 1"),
        ("source", str, lambda r: side(r).source.name.lower(), "Where it was found, such as `json_ld`"),
        ("source_id", int, lambda r: int(side(r).source), "That source's number"),
        ("evidence", str, lambda r: side(r).evidence or side(r).detail, "What says so, in words"),
    ]
    return (Column(f"{name}_{suffix}", kind, value, meaning, _ROWS) for suffix, kind, value, meaning in rows)


COLUMNS = (
    Column("input", str, attrgetter("input"), "The URL, file or table row that was given", _ALONE),
    Column("url", str, attrgetter("url"), "The page's address, after redirects", _ALONE),
    *_side("published", _published, "publication"),
    *_side("modified", _modified, "stated modification"),
    Column("cautions", str, lambda r: " ".join(r.result.cautions), "Reasons for a check, with spaces between", _ROWS),
    Column("error", str, attrgetter("error"), "Why the input could not be read", _FILES | Shape.BATCH),
    Column("cache", str, attrgetter("cache"), "`new`, `unchanged` or `changed` since the last visit", _ALONE),
    Column("previous_date", str, attrgetter("previous_date"), "An earlier visit's publication, if it differs", _ALONE),
    Column("summary", str, attrgetter("summary"), "The reasons for the dates, in words", _FILES, "explain"),
    Column("candidates", str, lambda r: _as_json(r.candidates), "The ranked publications, as JSON", needs="explain"),
    Column(
        "modified_candidates",
        str,
        lambda r: _as_json(r.modified_candidates),
        "The ranked modifications, as JSON",
        needs="explain",
    ),
    Column("text", str, attrgetter("main_text.text"), "A web page's main text, by trafilatura", _FILES, "text"),
    Column("title", str, attrgetter("main_text.title"), "Its title", _FILES, "text"),
    Column("author", str, attrgetter("main_text.author"), "Its author", _FILES, "text"),
    Column("sitename", str, attrgetter("main_text.sitename"), "Its site's name", _FILES, "text"),
    Column("language", str, attrgetter("main_text.language"), "Its language", _FILES, "text"),
    Column(
        "published_day",
        date,
        lambda r: _firm_day(_published(r)),
        "The publication if it is firm, or else null. A month or year gives its first day.",
        _TYPED,
    ),
    Column("modified_day", date, lambda r: _firm_day(_modified(r)), "The same for a stated modification", _TYPED),
    Column("fetched_at", str, lambda r: _seconds(r.result.fetched_at), "When this copy was saved, if known", _FILES),
    Column("as_of", str, attrgetter("as_of"), "`proven`, `stated`, `later` or `unknown`, on that day", _FILES, "as_of"),
    Column(
        "first_seen",
        str,
        lambda r: r.first_seen and r.first_seen.isoformat(),
        "The day of the earliest good capture. The page may be much older.",
        _FILES,
        "archive",
    ),
    Column("archive_url", str, attrgetter("archive_url"), "The capture that the dates are from", _FILES, "archive"),
    Column(
        "history",
        str,
        lambda r: r.history and json.dumps(r.history.as_dict(), ensure_ascii=False),
        "The page's story, as JSON",
        _FILES & ~Shape.JSON,
        "history",
    ),
)


def _field(side: str, key: str) -> Column:
    kind = float if key == "confidence" else str
    return Column(f"{side}_{key}", kind, lambda r: getattr(r.result, side).as_dict()[key], f"`{key}` of `{side}`")


# as_dict() made flat. Two of the names are a row's too; only a CSV file's usual columns give them this meaning.
_FIELDS = tuple(_field(side, key) for side in ("original", "modified") for key in _NO_DATE.as_dict())
_BY_NAME = {column.name: column for column in (*_FIELDS, *COLUMNS)}


def pick(names: str | Iterable[str]) -> tuple[Column, ...]:
    """The columns of these names, which may also be one text with commas."""
    given = names.split(",") if isinstance(names, str) else names
    wanted = dict.fromkeys(filter(None, (str(name).strip().lower() for name in given)))
    unknown = [name for name in wanted if name not in _BY_NAME]
    if unknown or not wanted:
        problem = f'there is no column "{unknown[0]}"' if unknown else "name at least one column"
        raise ValueError(f"{problem}. There are {', '.join(column.name for column in COLUMNS)}")
    return tuple(_BY_NAME[name] for name in wanted)


def usual(shape: Shape, flags: Collection[str] = ()) -> tuple[Column, ...]:
    """The columns that an output has when none are picked."""
    columns = [column for column in COLUMNS if shape in column.shapes]
    if shape is Shape.CSV:  # starts as in the first release
        columns = [*pick("input,url"), *_FIELDS, *pick("error,cache,candidates,modified_candidates,text"), *columns]
    first_of_each_name: dict[str, Column] = {}
    for column in columns:
        if not column.needs or column.needs in flags:
            first_of_each_name.setdefault(column.name, column)
    return tuple(first_of_each_name.values())


ROW, BATCH = usual(Shape.ROW), usual(Shape.BATCH)
_KEYS = tuple(column for column in COLUMNS if Shape.JSON in column.shapes)


def flat_row(record: Record, columns: Sequence[Column]) -> dict[str, Any]:
    """Missing text is "", since libraries that take a column's type from its first rows stumble on None."""
    return {c.name: "" if (cell := c.value(record)) is None and c.kind is str else cell for c in columns}


def json_record(record: Record, flags: Collection[str] = ()) -> dict[str, Any]:
    """A line of JSONL, and what `date_many` and the HTTP API give. Its keys start as in the first release."""
    result = record.result
    keys: dict[str, Any] = {"input": record.input, "url": record.url, **result.as_dict()}
    keys |= {"error": record.error, "cache": record.cache}
    if "explain" in flags:
        keys["candidates"] = [candidate.as_dict() for candidate in record.candidates]
        keys["modified_candidates"] = [candidate.as_dict() for candidate in record.modified_candidates]
    if "text" in flags:
        keys["text"] = record.main_text.text
    keys |= {"cautions": list(result.cautions), "row": flat_row(record, ROW)}
    keys |= {column.name: column.value(record) for column in _KEYS if not column.needs or column.needs in flags}
    if "history" in flags:
        keys["history"] = record.history and record.history.as_dict()
    return keys
