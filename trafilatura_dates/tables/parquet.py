"""Parquet files, read and written a few megabytes at a time."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import IO, Any

import pyarrow as pa
import pyarrow.parquet as pq

from ..bulk.inputs.sheets import Row, Sheet
from ..bulk.outputs.grids import Grid, as_text, distinct
from .arrow import ARROW_TYPES, value_of

_BATCH_BYTES, _MOST_ROWS, _BUFFER = 2_000_000, 256, 1 << 20
_BATCHES_TO_RELEASE = 8
_GROUP_BYTES = 16_000_000
_WRITTEN_AT_ONCE = 16  # values; the default of 1,024 would make pages of as many web pages


class _Cells(Sequence[Any]):
    """A row of a batch. Only the cells that are asked for become Python's values."""

    def __init__(self, columns: list[pa.Array], index: int) -> None:
        self._columns, self._index = columns, index

    def __len__(self) -> int:
        return len(self._columns)

    def __getitem__(self, column: Any) -> Any:
        return value_of(self._columns[column][self._index])


def _open(file: IO[bytes] | str) -> pq.ParquetFile:
    try:
        # Without these, a whole row group is read at once, and some files have only one.
        return pq.ParquetFile(file, pre_buffer=False, buffer_size=_BUFFER)
    except (pa.ArrowException, OSError) as error:
        raise ValueError(f"the Parquet file is damaged or cut short ({error})") from None


def _batches(parquet: pq.ParquetFile) -> Iterator[pa.RecordBatch]:
    for group in range(parquet.num_row_groups):
        about = parquet.metadata.row_group(group)
        size = min(max(1, _BATCH_BYTES * about.num_rows // max(about.total_byte_size, 1)), _MOST_ROWS)
        for number, batch in enumerate(parquet.iter_batches(size, [group], use_threads=False)):
            yield batch
            if number % _BATCHES_TO_RELEASE == 0:
                pa.default_memory_pool().release_unused()


def _rows(parquet: pq.ParquetFile) -> Iterator[Row]:
    number = 0
    for batch in _batches(parquet):
        columns = batch.columns
        for index in range(batch.num_rows):
            yield Row(number := number + 1, _Cells(columns, index))


def read_parquet(file: IO[bytes]) -> Sheet:
    parquet = _open(file)
    return Sheet("parquet", parquet.schema_arrow.names, _rows(parquet))


def _batch(rows: Sequence[Sequence[Any]], schema: pa.Schema) -> pa.RecordBatch:
    return pa.RecordBatch.from_arrays(list(map(list, zip(*rows, strict=True))), schema=schema)


def _schema(names: Iterable[str], kinds: Iterable[type]) -> pa.Schema:
    return pa.schema(zip(names, map(ARROW_TYPES.get, kinds), strict=True))


def _extended(path: str, grid: Grid) -> tuple[pa.Schema, Iterator[pa.RecordBatch]]:
    """A Parquet file's own columns are passed on as they are, whatever their types."""
    source, added, rows = _open(path), _schema(grid.added, grid.added.values()), iter(grid.rows)
    own = source.schema_arrow
    # Hugging Face's note lists every column, and its library would drop those that it does not.
    notes = {key: value for key, value in (own.metadata or {}).items() if key != b"huggingface"}
    schema = pa.schema([*own, *added], notes)
    return schema, (
        pa.RecordBatch.from_arrays(batch.columns + _batch(list(islice(rows, len(batch))), added).columns, schema=schema)
        for batch in _batches(source)
    )


def _converted(grid: Grid) -> tuple[pa.Schema, Iterator[pa.RecordBatch]]:
    kinds = [*grid.own_kinds, *grid.added.values()]
    schema = _schema(distinct(grid.names), kinds)
    rows = (
        [as_text(cell) if kind is str else cell if isinstance(cell, (kind, int)) else None for cell, kind in pairs]
        for pairs in (zip(cells, kinds, strict=True) for cells in grid.whole_rows())
    )
    return schema, (_batch(some, schema) for some in iter(lambda: list(islice(rows, _WRITTEN_AT_ONCE)), []))


def write_parquet(file: IO[bytes], grid: Grid) -> None:
    schema, batches = _extended(grid.own.path, grid) if grid.own and grid.own.kind == "parquet" else _converted(grid)
    with pq.ParquetWriter(file, schema, write_batch_size=_WRITTEN_AT_ONCE) as writer:
        group, size = [], 0
        for batch in batches:
            group.append(batch)
            if (size := size + batch.nbytes) > _GROUP_BYTES:
                writer.write_table(pa.Table.from_batches(group))
                group, size = [], 0
        writer.write_table(pa.Table.from_batches(group, schema))
