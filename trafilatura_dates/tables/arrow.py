"""Between Python's values and Arrow's."""

from __future__ import annotations

from datetime import date, datetime
from typing import Any

import pyarrow as pa

ARROW_TYPES = {
    str: pa.string(),
    bool: pa.bool_(),
    int: pa.int64(),
    float: pa.float64(),
    date: pa.date32(),
    datetime: pa.timestamp("us"),
}


def value_of(scalar: pa.Scalar) -> Any:
    if pa.types.is_timestamp(scalar.type) and scalar.type.unit == "ns":  # which Python's datetime cannot hold
        scalar = scalar.cast(pa.timestamp("us", scalar.type.tz), safe=False)
    try:
        return scalar.as_py()
    except UnicodeDecodeError:  # some writers call any bytes a string
        return scalar.as_buffer().to_pybytes()
    except (ValueError, OverflowError):  # a time beyond the year 9999, or nanoseconds inside a nested value
        return pa.repeat(scalar, 1).to_string(window=1_000_000, skip_new_lines=True)[1:-1]
