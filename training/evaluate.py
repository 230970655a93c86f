"""Site-grouped five-fold evaluation beside other extractors. Usage: python benchmarks/evaluate.py CORPUS

CORPUS is a corpus folder or a clone of htmldate's repository. Each page is dated by the shipped
pipeline, with weights fitted without any page of its site.
"""

import argparse
import itertools
import logging
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import corpus
import htmldate_compat
import rivals
from trafilatura_dates.ranking.answers import Answers

import training
from trafilatura_dates import DatePrecision, DateRole
from trafilatura_dates.ranking.scoring import shipped_model
from trafilatura_dates.sources import Tier

BINS = (0, 0.1, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 1)


def sure_day(side, floor=0.5):
    return side.date if side and side.precision >= DatePrecision.DAY and side.confidence >= floor else None


def measure(page, models):
    logging.disable(logging.CRITICAL)
    result = Answers(training.open_page(page), models[page.fold]).result()
    unhurried = Answers(training.open_page(page), models[page.fold], first_tier=Tier.EVERYTHING).original()
    stated = sure_day(result.modified) if result.modified.role is DateRole.MODIFIED else None
    answers = {"trafilatura-dates": rivals.Answer(result.original.date, sure_day(result.original), stated)}
    answers |= {name: rival(page) for name, rival in rivals.installed().items()}
    drop_in = [htmldate_compat.find_date(page.html, original_date=flag, url=page.url) for flag in (True, False)]
    return {
        "page": page._replace(html=b""),
        "original": result.original,
        "unhurried": unhurried.date,
        "shipped": Answers(training.open_page(page), shipped_model()).original().date,
        "drop-in": drop_in,
        **answers,
    }


def share(outcomes):
    outcomes = list(outcomes)
    return f"{sum(outcomes) / len(outcomes):.1%} ({sum(outcomes)}/{len(outcomes)})" if outcomes else "-"


def report(rows):
    names = ["trafilatura-dates", *rivals.installed()]
    dated = [row for row in rows if row["page"].published]
    undated = [row for row in rows if not row["page"].published]

    def line(title, subset, is_right):
        print(
            f"| {title} | "
            + " | ".join(share(is_right(row[name], row["page"]) for row in subset) for name in names)
            + " |"
        )

    print("| | " + " | ".join(names) + " |\n|" + " --- |" * (len(names) + 1))
    line("Publication day", dated, lambda answer, page: answer.published in page.published)
    for name in dict.fromkeys(row["page"].corpus for row in dated):
        subset = [row for row in dated if row["page"].corpus == name]
        line(f"... on `{name}`", subset, lambda answer, page: answer.published in page.published)
    line("Undated pages left alone", undated, lambda answer, _: not answer.sure)
    labelled = [row for row in rows if row["page"].modified is not None]
    line(
        "Modification day, or rightly none", labelled, lambda answer, page: answer.modified in (page.modified or [None])
    )

    very_sure = [row for row in rows if sure_day(row["original"], 0.9)]
    print(
        "\nRight at confidence 0.9 or more:", share(row["original"].date in row["page"].published for row in very_sure)
    )
    print("Dated pages that reach it:", share(bool(sure_day(row["original"], 0.9)) for row in dated))
    for floor in (0.3, 0.5):
        kept = share(sure_day(row["original"], floor) in row["page"].published for row in dated)
        print(
            f"With a floor of {floor}: right {kept}, undated left alone",
            share(not sure_day(row["original"], floor) for row in undated),
        )
    print("Publication day with no early exit:", share(row["unhurried"] in row["page"].published for row in dated))
    print(
        "Publication day with the shipped weights, which have seen these pages:",
        share(row["shipped"] in row["page"].published for row in dated),
    )
    misses = [row for row in dated if row["original"].date not in row["page"].published]
    print(
        "Misses whose label is our modification day:",
        share(row[names[0]].modified in row["page"].published for row in misses),
    )
    for title, subset in (("dated", dated), ("undated", undated)):
        alike = [share(row["drop-in"][side] == row["htmldate"].both[side] for row in subset) for side in (0, 1)]
        print(
            f"Drop-in (shipped weights) like htmldate on {title} pages: original_date=True {alike[0]}, False {alike[1]}"
        )


def plot(rows, path):
    from matplotlib.figure import Figure

    answers = [
        (row["original"].confidence, row["original"].date in row["page"].published) for row in rows if row["original"]
    ]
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
    models, _ = training.train(training.study(pages))
    with ProcessPoolExecutor() as pool:
        measured = list(pool.map(partial(measure, models=models), pages, chunksize=50))
    report(measured)
    if args.plot:
        plot(measured, args.plot)
