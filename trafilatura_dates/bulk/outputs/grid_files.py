"""A grid as CSV, TSV or JSONL, and the choice among all of its writers."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any

from ..inputs.sheets import ABSENT
from .escaping import csv_cell, own_cell, printable, to_json
from .grids import Grid, as_text, distinct


def _delimited(grid: Grid, separator: str, is_terminal: bool) -> Iterator[str]:
    width, was_text = len(grid.own_kinds), grid.own is not None and grid.own.kind in ("csv", "list")

    def kept(cell: Any) -> Any:
        if isinstance(cell, (int, float)) and cell == cell:
            return cell
        text = own_cell(as_text(cell) or "", was_text)
        return printable(text) if is_terminal else text

    for cells in chain([grid.names], grid.whole_rows()):
        csv.writer(line := io.StringIO(), delimiter=separator).writerow(
            [*map(kept, cells[:width]), *map(csv_cell, cells[width:])]
        )
        yield line.getvalue()


def _json_lines(grid: Grid) -> Iterator[str]:
    names = distinct(grid.names)
    for cells in grid.whole_rows():
        pairs = zip(names, cells, strict=True)
        yield (
            to_json({name: cell if cell == cell else None for name, cell in pairs if cell is not ABSENT}, as_text)
            + "\n"
        )


def write_grid(file: IO[bytes], grid: Grid, format_name: str) -> None:
    if format_name == "parquet":
        from ...tables.parquet import write_parquet

        write_parquet(file, grid)
    elif format_name == "xlsx":
        from ...tables.xlsx_writing import write_xlsx

        write_xlsx(file, grid)
    else:
        separator = "\t" if format_name == "tsv" else ","
        for line in _json_lines(grid) if format_name == "jsonl" else _delimited(grid, separator, file.isatty()):
            file.write(line.encode("utf-8", "replace"))
