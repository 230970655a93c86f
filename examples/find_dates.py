"""Both dates of a page, and why."""

from pathlib import Path

from trafilatura_dates import explain, find_dates

html = (Path(__file__).parent / "pages/bridge.html").read_bytes()
result = find_dates(html)
print(result.original.date, result.modified.date)
for candidate in explain(html).candidates:
    print(f"{candidate.score:5.1f}  {candidate.date}  {candidate.detail}")
