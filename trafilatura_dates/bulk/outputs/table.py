"""Records as a table for people to read."""

from __future__ import annotations

import textwrap

from ...explaining.cautions import CAUTIONS
from ..records import Record
from .escaping import printable

_ROW = "{:<11} {:<11} {:<5} {:>10}  {:<13}  {}\n"
_WIDTH = 100

HEADER = _ROW.format("PUBLISHED", "MODIFIED", "FIRM", "CONFIDENCE", "SOURCE", "INPUT")


def _as_stated(side: Record, iso: str) -> str:
    """2019 for a bare year, not 2019-01-01. A whole day follows --outputformat."""
    return printable(side["date"]) if iso and side["precision"] not in ("year", "month") else iso


def _notes(record: Record) -> list[str]:
    notes = [
        f"{name}: {CAUTIONS[name]}" + f" It was {record['previous_date']}." * (name == "date_changed")
        for name in record["cautions"]
    ]
    return notes + textwrap.wrap(printable(record.get("summary", "")), _WIDTH, break_on_hyphens=False)


def table_row(record: Record) -> str:
    name, original, row = printable(record["input"]), record["original"], record["row"]
    if record["error"]:
        return _ROW.format("error", "", "", "", "", f"{name}: {printable(record['error'])}")
    basis = ("yes" if row["published_firm"] else "no", f"{original['confidence']:.2f}", original["source"])
    line = _ROW.format(
        _as_stated(original, row["published_on"]) or "no date",
        _as_stated(record["modified"], row["modified_on"]) or "-",
        *(basis if original["date"] else ("", "", "")),
        name,
    )
    line += "".join(f"  {note}\n" for note in _notes(record))
    if record.get("text"):
        line += textwrap.indent("\n".join(map(printable, record["text"].split("\n"))), "    ") + "\n"
    return line
