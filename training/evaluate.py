"""Site-grouped five-fold evaluation beside other extractors. Usage: python -m training.evaluate CORPUS

CORPUS is a corpus folder or a clone of htmldate's repository. Each page is dated by the shipped
pipeline, with weights fitted without any page of its site.
"""

import argparse
import itertools
import logging
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import htmldate_compat

from trafilatura_dates import DateExtractionResult, DatePrecision, DateRole, find_date
from trafilatura_dates.pipeline import decide
from trafilatura_dates.reading import Page, read
from trafilatura_dates.sources import collect_declared

from . import corpus, fit, lessons, rivals

US = "trafilatura-dates"
BINS = (0, 0.1, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 1)


class Row(NamedTuple):
    page: corpus.Labelled
    result: DateExtractionResult
    without_address: DateExtractionResult
    answers: dict[str, rivals.Answer]
    shipped: str | None
    drop_in: list[str | None]


def sure_day(side, floor=0.5):
    return side.date if side and side.precision >= DatePrecision.DAY and side.confidence >= floor else None


def measure(page, models):
    logging.disable(logging.CRITICAL)
    options = lessons.options_for(page)
    document = read(Page(page.html), options)
    result, without_address = (
        decide(each, collect_declared(each, options), options, models[page.fold], both=True).result
        for each in (document, document._replace(addresses=()))
    )
    stated = sure_day(result.modified) if result.modified.role is DateRole.MODIFIED else None
    answers = {US: rivals.Answer(result.original.date, sure_day(result.original), stated)}
    answers |= {name: rival(page) for name, rival in rivals.installed().items()}
    drop_in = [htmldate_compat.find_date(page.html, original_date=flag, url=page.url) for flag in (True, False)]
    return Row(page._replace(html=b""), result, without_address, answers, find_date(page.html, url=page.url), drop_in)


def share(outcomes):
    outcomes = list(outcomes)
    return f"{sum(outcomes) / len(outcomes):.1%} ({sum(outcomes)}/{len(outcomes)})" if outcomes else "-"


def compare(rows):
    names = list(rows[0].answers)

    def line(title, is_counted, is_right):
        subset = [row for row in rows if is_counted(row.page)]
        cells = [share(is_right(row.answers[name], row.page) for row in subset) for name in names]
        print(f"| {title} | {' | '.join(cells)} |")

    def is_published(answer, page):
        return answer.published in page.published

    print("| | " + " | ".join(names) + " |\n|" + " --- |" * (len(names) + 1))
    line("Publication day", lambda page: page.published, is_published)
    for name in dict.fromkeys(row.page.corpus for row in rows if row.page.published):
        line(f"... on `{name}`", lambda page, name=name: page.published and page.corpus == name, is_published)
    line("Listings left alone", lambda page: page.is_listing, lambda answer, _: not answer.sure)
    line("Other undated pages left alone", lambda page: page.is_listing is None, lambda answer, _: not answer.sure)
    line(
        "Modification day, or rightly none",
        lambda page: page.modified is not None,
        lambda answer, page: answer.modified in (page.modified or [None]),
    )


def _is_right(side, accepted):
    return lessons.is_right(side.day, side.precision, accepted)


def report_trust(rows):
    dated = [row for row in rows if row.page.published]
    listings = [row for row in rows if row.page.is_listing]
    undated = [row for row in rows if row.page.is_listing is None]
    very_sure = [row for row in rows if sure_day(row.result.original, 0.9)]
    print("Right at 0.9 or more:", share(row.result.original.date in row.page.published for row in very_sure))
    print("Dated pages that reach it:", share(bool(sure_day(row.result.original, 0.9)) for row in dated))
    for floor in (0.3, 0.5):
        print(f"With a floor of {floor}:")
        print("  right and kept", share(sure_day(row.result.original, floor) in row.page.published for row in dated))
        print("  listings left alone", share(not sure_day(row.result.original, floor) for row in listings))
        print("  ... with no address", share(not sure_day(row.without_address.original, floor) for row in listings))
        print("  other undated pages left alone", share(not sure_day(row.result.original, floor) for row in undated))
    firm = [row for row in rows if row.result.original.firm]
    print("Firm publications that are right:", share(_is_right(r.result.original, r.page.published) for r in firm))
    print("Dated pages with a firm one:", share(row.result.original.firm for row in dated))
    labelled = [row for row in rows if row.page.modified is not None]
    firm = [row for row in labelled if row.result.as_row()["modified_firm"]]
    print("Firm modifications that are right:", share(_is_right(r.result.modified, r.page.modified) for r in firm))
    print("Modified pages with a firm one:", share(row in firm for row in labelled if row.page.modified))
    for title, subset in (("dated pages", dated), ("listings", listings), ("other undated pages", undated)):
        print(f"Cautions on {title}:", dict(Counter(name for row in subset for name in row.result.cautions)))


def report_rest(rows):
    dated = [row for row in rows if row.page.published]
    print("With the shipped weights, which have seen these pages:", share(r.shipped in r.page.published for r in dated))
    misses = [row for row in dated if row.result.original.date not in row.page.published]
    print("Misses whose label is our modification:", share(r.answers[US].modified in r.page.published for r in misses))
    for title, subset in (("dated", dated), ("undated", [row for row in rows if not row.page.published])):
        alike = [share(row.drop_in[side] == row.answers["htmldate"].both[side] for row in subset) for side in (0, 1)]
        print(f"The drop-in is like htmldate on {title} pages: original_date=True {alike[0]}, False {alike[1]}")


def plot(rows, path):
    from matplotlib.figure import Figure

    sides = [(row.result.original, row.page.published) for row in rows if row.result.original]
    answers = [(side.confidence, side.date in accepted) for side, accepted in sides]
    axes = Figure(figsize=(5, 4.2), layout="constrained").subplots()
    axes.plot((0, 1), (0, 1), color="#999", linestyle="--", label="perfect calibration")
    points = []
    for low, high in itertools.pairwise(BINS):
        if inside := [answer for answer in answers if low <= answer[0] < high]:
            points.append((*(sum(column) / len(inside) for column in zip(*inside, strict=True)), len(inside)))
    claimed, right, sizes = zip(*points, strict=True)
    axes.scatter(claimed, right, [12 + size / 6 for size in sizes], alpha=0.7, label="answers (area: how many)")
    axes.set(
        xlabel="Confidence", ylabel="Share with the labelled day", title="Publication day, cross-validated by site"
    )
    axes.legend(loc="upper left")
    axes.figure.savefig(path, dpi=110)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--plot", type=Path, help="write the calibration plot here")
    args = parser.parse_args()
    pages = corpus.load(args.corpus)
    models, _ = fit.train(lessons.study(pages))
    with ProcessPoolExecutor() as pool:
        measured = list(pool.map(partial(measure, models=models), pages, chunksize=50))
    compare(measured)
    report_trust(measured)
    report_rest(measured)
    if args.plot:
        plot(measured, args.plot)
