"""The whole story of one page: read, collect, rank, answer. Each stage returns a new value, and changes none.

A page is read in three tiers: its declarations, the text near its headline, and all of it.
Of a printed document, such as a PDF, little is read, so it has only the last tier, with weights of its own.
"""

from __future__ import annotations

from datetime import date

from .explaining.answers import Decision, answer, answer_from_url
from .explaining.explanation import explanation
from .model import DateExtractionResult, Explanation
from .options import Options
from .ranking.declared import declared_day
from .ranking.evidence import Evidence, weigh
from .ranking.scoring import Model, is_settled, rank, shipped_model
from .reading import Page, read
from .reading.document import Document
from .reading.passage import Passage, locale_of, near_headline, whole_text
from .reading.updates import hints_at_update
from .sources import collect, collect_declared, page_facts
from .sources.candidate import Candidate

__all__ = ["Page", "date_of", "dates_of", "decide", "explanation_of"]


def _declared_day(document: Document, declared: tuple[Candidate, ...], options: Options) -> date | None:
    return None if document.is_printed else declared_day(declared, document.locale, options)


def decide(document: Document, declared: tuple[Candidate, ...], options: Options, model: Model, both: bool) -> Decision:
    day = _declared_day(document, declared, options)  # the text may cast doubt on it, but not replace it
    body = document.body()
    facts, locale = (
        page_facts(document, body),
        document.locale if options.language else locale_of(body, document.locale),
    )

    def evidence_in(passage: Passage) -> Evidence:
        return weigh(collect(document, passage, declared, facts, options), options, day)

    evidence = evidence_in(whole_text(body, locale) if document.is_printed else near_headline(body, locale))
    if options.url_first and (decision := answer_from_url(evidence, options, model)):
        return decision
    publication = rank(evidence, "published", model, first=day)
    if not (evidence.is_whole or is_settled(publication)):
        evidence = evidence_in(whole_text(body, locale))
        publication = rank(evidence, "published", model, first=day)

    modification = None
    if both and publication.days:
        modification = rank(evidence, "modified", model, not_before=publication.best.date)
        if not (evidence.is_whole or is_settled(modification)) and hints_at_update(body):
            evidence = evidence_in(whole_text(body, locale))
            modification = rank(evidence, "modified", model, not_before=publication.best.date)
    return answer(publication, modification, options, model, document.truncated)


def _open(page: Page, options: Options) -> tuple[Document, tuple[Candidate, ...], Options, Model]:
    document = read(page, options)
    options = options.for_document(document.saved_at, document.is_printed)
    return document, collect_declared(document, options), options, shipped_model(document.is_printed)


def dates_of(page: Page, options: Options) -> DateExtractionResult:
    """Both dates. Raises UnreadableError with its cause, and ValueError over the size limit."""
    return decide(*_open(page, options), both=True).result


def explanation_of(page: Page, options: Options) -> Explanation:
    """The result of `dates_of`, with the story of the very rankings that gave it."""
    document, declared, options, model = _open(page, options)
    return explanation(decide(document, declared, options, model, both=True), options, model)


def date_of(page: Page, options: Options, original: bool) -> str | None:
    """The `date` of one side of `dates_of`, with no more work than that needs."""
    document, declared, options, model = _open(page, options)
    if original and (day := _declared_day(document, declared, options)) and options.needs_only(day):
        return day.isoformat()
    result = decide(document, declared, options, model, both=not original).result
    return (result.original if original else result.modified).date
