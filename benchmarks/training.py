"""Turn labelled pages into examples, and examples into the three tables of weights."""

from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

import priors
import softmax
import synthetic
from corpus import LATEST, Labelled

from trafilatura_dates import DatePrecision, DateRole
from trafilatura_dates.options import check_options
from trafilatura_dates.page import Page
from trafilatura_dates.parsing.urls import read_url
from trafilatura_dates.ranking.decision import modifications
from trafilatura_dates.ranking.evidence import Evidence, gather
from trafilatura_dates.ranking.scoring import answer_key

SYNTHETIC_PAGES = 2500
WEIGHTS = {"real": 1.0, "hidden": 0.4, "synthetic": 0.3, "self-labelled": 0.2}
STRENGTH = {"declared": 0.7, "published": 1.5, "modified": 1.5}
NOISE = 0.02
LEAST_SITES = 8  # a rarer sign gets no weight


class Lesson(NamedTuple):
    table: str
    origin: str  # a key of WEIGHTS
    share: float
    options: list[softmax.Option]


def open_page(page: Labelled) -> Page:
    return Page(page.html, check_options(url=page.url, max_date=LATEST))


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
    for evidence in tiers:
        if published is not None and evidence.candidates:
            table, share = ("published", 0.5) if evidence.tier else ("declared", 1.0)
            lessons.append(Lesson(table, origin, share, _options(evidence, range(len(evidence.candidates)), published)))
        if modified is not None and (chosen := modifications(evidence)):
            lessons.append(Lesson("modified", origin, 1 / len(tiers), _options(evidence, chosen, modified)))
    return lessons


def _shown(evidence: Evidence, days, role=None) -> bool:
    return any(
        candidate.element is not None and candidate.day.isoformat() in days and role in (None, candidate.role)
        for candidate in evidence.candidates
    )


def lessons_of(page: Labelled) -> list[Lesson]:
    tiers = list(gather(open_page(page)))
    if page.corpus == "synthetic":
        return _teach(tiers, "synthetic", page.published, page.modified)
    lessons = _teach(tiers, "real", page.published, page.modified)
    declared = {c.day.isoformat() for c in tiers[0].candidates if c.role is DateRole.MODIFIED}
    # Where an article's metadata names one modification day, that is a free label.
    modified = sorted(declared) if len(declared) == 1 and page.published else None
    if page.modified is None and modified:
        lessons += _teach(tiers[1:2], "self-labelled", None, modified)
    # Hiding the metadata of a page that also shows its date makes one more page without any.
    if tiers[0].candidates and page.published and _shown(tiers[1], page.published):
        bare = open_page(page)
        bare.declared.dated_metas.clear()
        bare.declared.json_ld.clear()
        bare.urls = [url for url in bare.urls if not read_url(url)]
        hidden = list(gather(bare))[1:]
        stated = modified if modified and _shown(tiers[1], modified, DateRole.MODIFIED) else None
        lessons += _teach(hidden, "hidden", page.published, stated)
    return lessons


def study(pages: list[Labelled]) -> list[tuple[Labelled, list[Lesson]]]:
    """Return the lessons of the pages, and of the generated ones that show what real pages seldom do."""
    pages = [*pages, *synthetic.pages(SYNTHETIC_PAGES)]
    with ProcessPoolExecutor() as pool:
        return list(zip(pages, pool.map(lessons_of, pages, chunksize=50), strict=True))


def train(studied: list[tuple[Labelled, list[Lesson]]], held_out: int | None = None) -> dict[str, dict[str, float]]:
    """Fit each table, without the real pages of one fold."""
    model = {}
    for table, strength in STRENGTH.items():
        examples = [
            softmax.Example(lesson.options, WEIGHTS[lesson.origin] * lesson.share, page.site)
            for page, lessons in studied
            if page.corpus == "synthetic" or page.fold != held_out
            for lesson in lessons
            if lesson.table == table
        ]
        prior = priors.MODIFIED if table == "modified" else priors.PUBLISHED
        model[table] = softmax.fit(
            examples, lambda sign, prior=prior: prior.get(sign, 0.0), strength, NOISE, LEAST_SITES
        )
    return model
