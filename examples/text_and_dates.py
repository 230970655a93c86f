"""Main text, metadata and both dates from one parse."""

from pathlib import Path

from trafilatura_dates import extract

html = (Path(__file__).parent / "pages/bridge.html").read_bytes()
result = extract(html, include_comments=False)
print(result.document.title, result.dates.original.date, result.dates.modified.date)
print(result.document.text)
