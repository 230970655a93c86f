"""Files that are written whole when the run is over: workbooks, Parquet, gzip, and tables with their own columns.

Meanwhile the rows go to FILE.part, which resumes like any result file. The final name never holds half a file.
"""

from __future__ import annotations

import gzip
import json
import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import date
from pathlib import Path
from typing import IO, Any, NamedTuple, cast

from ..inputs.delimited import rows_of
from ..inputs.lists import open_sheet
from ..inputs.sheets import Row, is_empty
from .escaping import to_json, unguarded
from .grid_files import write_grid
from .grids import Grid, OwnTable, as_text, unclashed
from .targets import Target


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    draft = path.with_name(f".{path.name}.new")
    try:
        with open(draft, "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def row_name(own: OwnTable, index: int) -> str:
    """The input's name for a row of a table whose columns are kept. Its URL may be missing, or not its alone."""
    return f"{own.name}#{index + 1}"


def _restored(cell: Any, kind: type) -> Any:
    """A cell as it was before a text file or a workbook held it."""
    if is_empty(cell):
        return kind()
    if kind is str:
        return as_text(cell) if isinstance(cell, date) else str(cell)
    return str(cell) == "True" if kind is bool else kind(cell)


class Stage(NamedTuple):
    path: Path
    target: Target
    columns: dict[str, type] | None  # of the flat rows; None where the part is the file before compression
    own: OwnTable | None

    @property
    def part(self) -> Path:
        return self.path.with_name(f"{self.path.name}.part")

    def prepare(self, resume: bool, overwrite: bool) -> None:
        """To resume a finished file, turn it back into its part."""
        if self.path.is_dir():
            raise ValueError(f"{self.path} is a folder")
        if self.path.exists() and not (resume or overwrite):
            raise ValueError(f"{self.path} exists: add --resume to continue it or --overwrite to replace it")
        if resume and self.path.exists() and not self.part.exists():
            try:
                with _replacing(self.part) as part:
                    self._unpack(part)
            except (ValueError, TypeError, EOFError, zlib.error, gzip.BadGzipFile) as error:
                raise ValueError(f"cannot resume {self.path}: {error}") from None

    def _unpack(self, part: IO[bytes]) -> None:
        if self.columns is None:
            with gzip.open(self.path) as packed:
                shutil.copyfileobj(packed, part)
            return
        for index, cells in enumerate(self._written_cells(list(unclashed(self.columns, self.own)))):
            row = {name: _restored(cell, self.columns[name]) for name, cell in zip(self.columns, cells, strict=True)}
            part.write(to_json({"input": row_name(self.own, index) if self.own else "", **row}).encode() + b"\n")

    def _written_cells(self, added: list[str]) -> Iterator[list[Any]]:
        with ExitStack() as stack:
            is_text = self.target.format in ("csv", "tsv")
            if is_text:
                lines = stack.enter_context(
                    (gzip.open if self.target.gzip else open)(self.path, "rt", encoding="utf-8", newline="")
                )
                rows = rows_of(cast(IO[str], lines), "\t" if self.target.format == "tsv" else ",")
                names = list(next(rows, Row(0, [])).cells)
            else:
                file = stack.enter_context(open(self.path, "rb"))
                title = self.own.title if self.own and self.own.header_row and self.target.format == "xlsx" else ""
                sheet = open_sheet(stack, file, self.path.name, title or None)
                rows, names = sheet.rows, sheet.names
            for row in rows:
                if row.problem or not set(added).issubset(names):
                    raise ValueError(row.problem or "it was not made by this command with the same flags")
                cells = [row.cell(names.index(name)) for name in added]
                yield [unguarded(cell) for cell in cells] if is_text else cells

    def finish(self) -> None:
        with _replacing(self.path) as file, open(self.part, "rb") as part, ExitStack() as stack:
            if self.target.gzip:  # with no name and time, so that equal rows give an equal file
                file = cast(IO[bytes], stack.enter_context(gzip.GzipFile("", "wb", 6, file, 0)))
            if (columns := self.columns) is None:
                shutil.copyfileobj(part, file)
            else:
                rows = ([row[name] for name in columns] for row in map(json.loads, part))
                write_grid(file, Grid(unclashed(columns, self.own), rows, self.own), self.target.format)
        self.part.unlink()
