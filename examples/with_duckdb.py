"""Find the pages that were published since 2021, in DuckDB's SQL."""

from pathlib import Path

import duckdb

from trafilatura_dates.tables import date_batch


def published_day(pages):
    return date_batch(pages, columns=["published_day"]).column(0)


# "special" lets the function give null for a page with no firm date.
duckdb.create_function("published_day", published_day, ["BLOB"], "DATE", type="arrow", null_handling="special")
query = "SELECT day FROM (SELECT published_day(content) AS day FROM read_blob(?)) WHERE day >= '2021-01-01' ORDER BY 1"
print([str(day) for (day,) in duckdb.execute(query, [str(Path(__file__).parent / "pages/*.html")]).fetchall()])
