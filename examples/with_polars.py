"""Add the dates to a Polars DataFrame."""

from pathlib import Path

import polars as pl

from trafilatura_dates.tables import date_batch

pages = [(Path(__file__).parent / "pages" / name).read_text("utf-8") for name in ("contact.html", "bridge.html")]
frame = pl.DataFrame({"html": pages})
frame = frame.hstack(pl.from_arrow(date_batch(frame["html"], columns=["published_on", "published_day", "error"])))
print(frame["published_on"].to_list())
