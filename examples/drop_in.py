"""A program written for htmldate, with one import changed."""

from pathlib import Path

from htmldate_compat import find_date

html = (Path(__file__).parent / "pages/bridge.html").read_bytes()
print(find_date(html, original_date=True), find_date(html))
