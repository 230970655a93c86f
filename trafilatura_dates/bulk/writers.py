"""Records as JSON Lines, CSV or a table. Text from pages and file names stays text in each."""

from __future__ import annotations

import csv
import io
import json
import re
import textwrap
from collections.abc import Callable
from typing import Any, NamedTuple

from .records import Job, Record

_SIDES = ("original", "modified")
_FIELDS = ("date", "source", "detail", "value", "precision", "role", "confidence")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
# Controls, and the marks that reorder text or break a line.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_STATED_LENGTH = {"year": 4, "month": 7}
_TABLE_ROW = "{:<11} {:<11} {:>10}  {:<13}  {}\n"
_SHOWN_CANDIDATES = 8
_SHOWN_REASONS = 6


class Format(NamedTuple):
    header: Callable[[Job], str]
    row: Callable[[Record, Job], str]


def printable(text: str) -> str:
    """Escape what a terminal would obey."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def to_json(value: Any) -> str:
    return _UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(value, ensure_ascii=False))


def csv_cell(cell: Any) -> Any:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    if not isinstance(cell, str):
        return cell
    cell = _UNPRINTABLE.sub(lambda match: match[0] if match[0] in "\n\t" else printable(match[0]), cell)
    return f"'{cell}" if _FORMULA.match(cell) else cell


def _csv_line(cells: list[Any]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(csv_cell, cells))
    return line.getvalue()


def _extra_columns(job: Job) -> list[str]:
    return ["error", "cache", *["candidates", "modified_candidates"] * job.explain, *["text"] * job.text]


def _csv_header(job: Job) -> str:
    return _csv_line(["input", "url", *(f"{side}_{name}" for side in _SIDES for name in _FIELDS), *_extra_columns(job)])


def _csv_row(record: Record, job: Job) -> str:
    extras = [to_json(record[name]) if name.endswith("candidates") else record[name] for name in _extra_columns(job)]
    return _csv_line(
        [record["input"], record["url"], *(record[side][name] for side in _SIDES for name in _FIELDS), *extras]
    )


def _as_stated(side: Record) -> str:
    """2019 for a bare year, not 2019-01-01."""
    if side["precision"] in _STATED_LENGTH:
        return str(side["value"][: _STATED_LENGTH[side["precision"]]])
    return printable(side["date"] or "-")


def _reasons(candidate: Record) -> str:
    strongest = list(candidate["reasons"].items())[:_SHOWN_REASONS]
    return ", ".join(f"{name} {weight:+.1f}" for name, weight in strongest)


def _explained(title: str, candidates: list[Record], winner: Record) -> str:
    if not candidates:
        return ""
    lines = [f"  Candidates for {title}:"]
    for index, candidate in enumerate(candidates[:_SHOWN_CANDIDATES]):
        mark = "*" if index == 0 and candidate["date"] == winner["date"] else " "
        where = f"{candidate['source']:<13}  {printable(candidate['detail'])}"
        lines.append(f"  {mark} {_as_stated(candidate):<11} score {candidate['score']:>5.1f}  {where}")
        lines.append(f"      {'won by' if mark == '*' else 'because'}: {_reasons(candidate)}")
    if len(candidates) > _SHOWN_CANDIDATES:
        lines.append(f"    and {len(candidates) - _SHOWN_CANDIDATES} more (--format jsonl lists all)")
    return "\n".join(lines) + "\n"


def _table_row(record: Record, job: Job) -> str:
    name, original, modified = printable(record["input"]), record["original"], record["modified"]
    if record["error"]:
        return _TABLE_ROW.format("error", "", "", "", f"{name}: {printable(record['error'])}")
    row = _TABLE_ROW.format(
        _as_stated(original) if original["date"] else "no date",
        _as_stated(modified) if modified["role"] == "modified" else "-",
        f"{original['confidence']:.2f}" if original["date"] else "",
        original["source"] if original["date"] else "",
        name,
    )
    if job.explain:
        row += _explained("publication", record["candidates"], original)
        row += _explained("modification", record["modified_candidates"], modified)
    if job.text and record["text"]:
        row += textwrap.indent("\n".join(map(printable, record["text"].split("\n"))), "    ") + "\n"
    return row


FORMATS = {
    "table": Format(
        lambda job: _TABLE_ROW.format("PUBLISHED", "MODIFIED", "CONFIDENCE", "SOURCE", "INPUT"), _table_row
    ),
    "jsonl": Format(lambda job: "", lambda record, job: to_json(record) + "\n"),
    "csv": Format(_csv_header, _csv_row),
}
