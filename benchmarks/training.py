"""Turn labelled pages into examples, and examples into the tables of weights."""

from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from typing import NamedTuple

import priors
import softmax
import synthetic
from corpus import FOLDS, LATEST, Labelled

from trafilatura_dates import DatePrecision, DateRole, DateSource
from trafilatura_dates.options import check_options
from trafilatura_dates.page import Page
from trafilatura_dates.parsing.urls import read_url
from trafilatura_dates.ranking.confidence import doubts
from trafilatura_dates.ranking.decision import PUBLICATION_TABLES, Search, modifications, publications
from trafilatura_dates.ranking.evidence import Evidence, Reading, gather
from trafilatura_dates.ranking.scoring import Model, answer_key
from trafilatura_dates.sources import Tier

SYNTHETIC_PAGES = 3000
WEIGHTS = {"real": 1.0, "hidden": 0.3, "synthetic": 0.2, "self-labelled": 0.2}
STRENGTH = {"declared": 0.7, "byline": 1.5, "published": 1.5, "modified": 1.5}
CALIBRATION_STRENGTH = 1.5
NOISE = 0.005
LEAST_SITES = 8  # a rarer sign gets no weight


class Lesson(NamedTuple):
    table: str
    origin: str  # a key of WEIGHTS
    share: float
    options: list[softmax.Option]


class Studied(NamedTuple):
    page: Labelled
    lessons: list[Lesson]
    tiers: list[Evidence]


def open_page(page: Labelled) -> Page:
    return Page(page.html, check_options(url=page.url, max_date=LATEST))


def _every_tier(page: Page) -> list[Evidence]:
    return [reading.weigh() for reading in gather(page)]


def _options(evidence: Evidence, chosen, accepted: list[str]) -> list[softmax.Option]:
    groups = {}
    for index in chosen:
        candidate = evidence.candidates[index]
        groups.setdefault((*answer_key(candidate), candidate.source), []).append(evidence.signs[index])
    # A month or year is right only where the page offers nothing closer.
    right = set()
    for precision, length in ((DatePrecision.DAY, 10), (DatePrecision.MONTH, 7), (DatePrecision.YEAR, 4)):
        wanted = {day[:length] for day in accepted}
        right = right or {key for key in groups if key[1] is precision and key[0].isoformat()[:length] in wanted}
    options = [softmax.Option(witnesses, key in right) for key, witnesses in groups.items()]
    return [*options, softmax.Option([evidence.page_signs], not right)]


def _teach(tiers: list[Evidence], origin: str, published, modified) -> list[Lesson]:
    lessons = []
    tables = [PUBLICATION_TABLES[evidence.tier] for evidence in tiers]
    for evidence, table in zip(tiers, tables, strict=True):
        if published is not None and (chosen := publications(evidence)):
            lessons.append(Lesson(table, origin, 1 / tables.count(table), _options(evidence, chosen, published)))
        if modified is not None and (chosen := modifications(evidence)):
            lessons.append(Lesson("modified", origin, 1 / len(tiers), _options(evidence, chosen, modified)))
    return lessons


def _labels_the_modification(page: Labelled, evidence: Evidence) -> bool:
    """Whether the label is a day that the page calls a modification, while it declares an earlier publication."""
    witnesses = [c for c in evidence.candidates if c.day.isoformat() in page.published]
    roles = {c.role for c in witnesses if c.element is not None} or {c.role for c in witnesses}
    earlier = any(
        c.role is DateRole.PUBLISHED
        and c.source in (DateSource.META, DateSource.JSON_LD)
        and c.day.isoformat() < min(page.published, default="")
        for c in evidence.candidates
    )
    return earlier and DateRole.MODIFIED in roles and all(c.role is not DateRole.PUBLISHED for c in witnesses)


def _shown(evidence: Evidence, days, role=None) -> bool:
    return any(
        candidate.element is not None and candidate.day.isoformat() in days and role in (None, candidate.role)
        for candidate in evidence.candidates
    )


def _lessons(page: Labelled, tiers: list[Evidence]) -> list[Lesson]:
    if page.corpus == "synthetic":
        return _teach(tiers, "synthetic", page.published, page.modified)
    whole = tiers[-1]
    published = None if _labels_the_modification(page, whole) else page.published
    lessons = _teach(tiers, "real", published, page.modified)
    declared = [evidence for evidence in tiers if evidence.tier <= Tier.DECLARATIONS][-1].candidates
    # Where an article's metadata names one modification day, that is a free label.
    modified = sorted({c.day.isoformat() for c in declared if c.role is DateRole.MODIFIED})
    modified = modified if len(modified) == 1 and published else None
    if page.modified is None and modified:
        lessons += _teach(tiers, "self-labelled", None, modified)
    # Hiding the metadata of a page that also shows its date makes one more page without any.
    if declared and published and _shown(whole, published):
        bare = open_page(page)
        bare.read_declarations()
        bare.read_declarations = lambda: False
        bare.declared.dated_metas.clear()
        bare.declared.json_ld.clear()
        bare.urls = [url for url in bare.urls if not read_url(url)]
        stated = modified if modified and _shown(whole, modified, DateRole.MODIFIED) else None
        lessons += _teach(_every_tier(bare), "hidden", published, stated)
    return lessons


def _study_page(page: Labelled) -> Studied:
    tiers = _every_tier(open_page(page))
    lessons = _lessons(page, tiers)
    # Elements cannot leave this process, and ranking needs none.
    portable = [
        tier._replace(candidates=[replace(c, element=None, shape=None) for c in tier.candidates]) for tier in tiers
    ]
    return Studied(page._replace(html=b""), lessons, portable if page.corpus != "synthetic" else [])


def study(pages: list[Labelled]) -> list[Studied]:
    """Read the pages, and the generated ones that show what real pages seldom do."""
    with ProcessPoolExecutor() as pool:
        return list(pool.map(_study_page, [*pages, *synthetic.pages(SYNTHETIC_PAGES)], chunksize=50))


def _fit_rankers(studied: list[Studied], held_out: int | None) -> Model:
    model = {}
    for table, strength in STRENGTH.items():
        examples = [
            softmax.Example(lesson.options, WEIGHTS[lesson.origin] * lesson.share, page.site)
            for page, lessons, _ in studied
            if page.corpus == "synthetic" or page.fold != held_out
            for lesson in lessons
            if lesson.table == table
        ]
        prior = priors.MODIFIED if table == "modified" else priors.PUBLISHED
        model[table] = softmax.fit(examples, prior, strength, NOISE, LEAST_SITES)
    return model


def _outcomes(studied: list[Studied], model: Model, fold: int) -> list[tuple[dict[str, float], bool]]:
    """The calibration's inputs for each full date that the model gives in a fold, and whether it is right."""
    outcomes = []
    for page, _, tiers in studied:
        if tiers and page.fold == fold:
            ranking = Search(map(Reading.of, tiers), model).publication()
            if ranking.days and ranking.days[0].witnesses[0].candidate.stamp.precision >= DatePrecision.DAY:
                outcomes.append((doubts(ranking), ranking.days[0].date.isoformat() in page.published))
    return outcomes


def train(studied: list[Studied]) -> tuple[list[Model], Model]:
    """Return for each fold a model that has not seen its sites, and the model of all pages."""
    models = [_fit_rankers(studied, fold) for fold in (*range(FOLDS), None)]
    outcomes = [_outcomes(studied, models[fold], fold) for fold in range(FOLDS)]
    for held_out, model in enumerate(models):
        others = [outcome for fold in range(FOLDS) if fold != held_out for outcome in outcomes[fold]]
        model["confidence"] = softmax.fit_calibration(others, priors.CONFIDENCE, CALIBRATION_STRENGTH)
    return models[:FOLDS], models[FOLDS]
