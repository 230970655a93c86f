"""Fit and measure the weights for printed documents. Usage: python -m training.documents FOLDER [--write] [--misses]

Each file is dated with weights that were fitted without any file of its source.
"""

import argparse
import json
from pathlib import Path

from trafilatura_dates import DateExtractionResult
from trafilatura_dates.model import stated_iso
from trafilatura_dates.pipeline import decide
from trafilatura_dates.ranking.evidence import weigh
from trafilatura_dates.ranking.scoring import PRINT_MODEL_PATH, group
from trafilatura_dates.reading import Page, read
from trafilatura_dates.reading.decoding import UnreadableError
from trafilatura_dates.reading.passage import locale_of, whole_text
from trafilatura_dates.sources import collect, collect_declared, page_facts

from . import corpus
from .evaluate import share
from .lessons import options_for
from .print_priors import PRINT_PRIORS
from .softmax import Example, Option, Problem

STRENGTH, NOISE = 4.0, 0.05
ONLY_PRIORS = 10**9  # the sources on which a sign without a prior must be seen


def opened(file):
    """Return what `decide` needs, or None for a file that cannot be read."""
    try:
        document = read(Page(file.html), options_for(file))
    except UnreadableError:
        return None
    options = options_for(file).for_document(None, is_printed=True)
    return document, collect_declared(document, options), options


def example(file, fold, document, declared, options):
    """The right answer is the labelled one, as precise as it was stated."""
    body = document.body()
    passage = whole_text(body, locale_of(body, document.locale))
    evidence = weigh(collect(document, passage, declared, page_facts(document, body), options), options)
    answers = [
        Option(
            "published",
            [w.signs for w in witnesses if w.candidate.source is source],
            stated_iso(*key) in file.published,
        )
        for key, witnesses in group(evidence, "published").items()
        for source in dict.fromkeys(witness.candidate.source for witness in witnesses)
    ]
    nothing = Option("undated", [evidence.page_signs], not any(answer.right for answer in answers))
    return Example([*answers, nothing], 1.0, file.site, fold)


def creation_date(document, declared, _):
    return next((c.day.isoformat() for c in declared if c.naming and c.naming.kind == "created"), "")


def report(files, rows, stamps):
    def is_right(file, day):
        return day.startswith(tuple(file.published))

    pairs = list(zip(files, rows, strict=True))
    dated = [(file, row) for file, row in pairs if file.published]
    print("Right:", share(is_right(file, row["published_on"]) for file, row in dated))
    print(
        "Right when firm:", share(is_right(file, row["published_on"]) for file, row in pairs if row["published_firm"])
    )
    print("Dated and firm:", share(row["published_firm"] for _, row in dated))
    print("Undated and left alone:", share(not row["published_firm"] for file, row in pairs if not file.published))
    alone = list(zip(files, stamps, strict=True))
    print("The creation stamp alone, right:", share(is_right(file, day) for file, day in alone if file.published))
    print("... and undated files left alone:", share(not day for file, day in alone if not file.published))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--write", action="store_true", help="write the weights of all files into the package")
    parser.add_argument("--misses", action="store_true", help="list the files that are wrong or not firm")
    args = parser.parse_args()
    files = corpus.load(args.folder)
    folds = {source: fold for fold, source in enumerate(dict.fromkeys(file.site for file in files))}
    studied = list(map(opened, files))
    examples = [example(file, folds[file.site], *each) for file, each in zip(files, studied, strict=True) if each]
    problem = Problem(examples, PRINT_PRIORS, ONLY_PRIORS)
    models = {fold: PRINT_PRIORS | problem.fit(fold, STRENGTH, NOISE) for fold in (*folds.values(), None)}
    rows = [
        (decide(*each, models[folds[file.site]], both=False).result if each else DateExtractionResult()).as_row()
        for file, each in zip(files, studied, strict=True)
    ]
    report(files, rows, [creation_date(*each) if each else "" for each in studied])
    for file, row in zip(files, rows, strict=True) if args.misses else ():
        is_good = row["published_on"].startswith(tuple(file.published)) and row["published_firm"]
        if not is_good and (file.published or row["published_firm"]):
            print(
                file.path,
                file.published,
                *(row[key] for key in ("published_on", "published_firm", "published_evidence", "cautions")),
            )
    if args.write:
        PRINT_MODEL_PATH.write_text(json.dumps(models[None], indent=1) + "\n", encoding="utf-8")
