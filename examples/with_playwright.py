"""Date a page whose byline is written by a script, with Playwright.

Usage: python with_playwright.py URL
"""

import shutil
import sys
from datetime import datetime, timezone

from playwright.sync_api import sync_playwright

from trafilatura_dates import find_dates

with sync_playwright() as playwright:
    # The system's Chromium if there is one, and else that of `playwright install chromium`.
    page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
    page.goto(sys.argv[1], wait_until="networkidle")
    published = find_dates(page.content(), url=page.url, fetched_at=datetime.now(timezone.utc)).original
    print(published.date, published.firm)
