"""CPU time beside htmldate and turbohtml, as ratios in one run. Usage: python -m benchmarks.speed CORPUS"""

import argparse
import logging
import statistics
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import htmldate
import htmldate.meta
import trafilatura

import trafilatura_dates
from training import corpus, rivals

BATCH = 20
FIRST_PAGES = {
    "English": '<html lang="en"><p>Published 8 March 2021</p>',
    "Finnish, declared as English": '<html lang="en"><p>Julkaistu 8. maaliskuuta 2021</p>',
    "Persian": '<html lang="fa"><p>۱۸ اسفند ۱۳۹۹</p>',
    "Hijri": "<html><p>24 رجب 1442</p>",
}


def race(pages, prepare, runners):
    """Return each runner's seconds for each page. Batches alternate, so that drift hits all alike."""
    htmldate.meta.reset_caches()
    trafilatura_dates.reset_caches()
    spent = {name: [] for name in runners}
    for first in range(0, len(pages), BATCH):
        batch = [(prepare(page.html), page.url) for page in pages[first : first + BATCH]]
        for name in list(runners)[:: -1 if first // BATCH % 2 else 1]:
            for document, url in batch:
                if document is not None:
                    start = time.process_time()
                    runners[name](document, url=url)
                    spent[name].append(time.process_time() - start)
    return spent


def show(title, spent):
    base = statistics.mean(next(iter(spent.values())))
    for name, seconds in spent.items():
        mean, slowest = statistics.mean(seconds), statistics.mean(sorted(seconds)[-len(seconds) // 100 :])
        print(f"| {title} | {name} | {1000 * mean:.1f} | {1000 * slowest:.0f} | {base / mean:.1f}× |", flush=True)


def start_up(code):
    def once():
        start = time.perf_counter()
        subprocess.run([sys.executable, "-W", "ignore", "-c", code], check=True)
        return time.perf_counter() - start

    return min(once() for _ in range(5))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    logging.disable(logging.CRITICAL)
    pages = corpus.load(parser.parse_args().corpus)
    for page in pages[::20]:
        htmldate.find_date(page.html)
        trafilatura_dates.find_date(page.html)
    del pages[::20]
    dated, undated = [page for page in pages if page.published], [page for page in pages if not page.published]
    pair = {"htmldate": partial(htmldate.find_date, original_date=True), "find_date": trafilatura_dates.find_date}
    both = {"find_dates": trafilatura_dates.find_dates}
    turbo = {"turbohtml": rivals.turbohtml_date} if "turbohtml" in rivals.installed() else {}
    print("| Pages | Call | Mean, ms | Slowest 1%, ms | Against the first row |\n| --- | --- | --- | --- | --- |")
    for title, subset in (("dated", dated), ("undated", undated)):
        if subset:
            show(f"{title}, bytes", race(subset, bytes, pair | both | turbo))
            show(f"{title}, tree", race(subset, trafilatura.load_html, pair | both))
    extract = partial(trafilatura.extract, with_metadata=True)
    plugged = partial(extract, date_extraction_params=trafilatura_dates.set_date_params())
    show("every fifth page", race(pages[::5], bytes, {"trafilatura.extract": extract, "with the plugin": plugged}))
    baseline = start_up("import trafilatura")
    for name, markup in FIRST_PAGES.items():
        seconds = start_up(f"import trafilatura_dates as td; assert td.find_date({markup!r}) == '2021-03-08'")
        print(f"First answer, {name}: {seconds / baseline:.2f}× import trafilatura ({baseline:.2f} s)")
