"""Dates as Arrow tables, for pandas, Polars, Hugging Face datasets and Parquet."""

from ..extras import require

require("tables", "trafilatura_dates.tables")

from .batches import SCHEMA, date_batch  # noqa: E402

__all__ = ["SCHEMA", "date_batch"]
