"""The whole story of one page: read, collect, rank, answer."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from . import page as staged
from .model import DateExtractionResult, Explanation
from .options import Options
from .ranking.answers import Answers
from .ranking.scoring import shipped_model
from .reading.decoding import UnreadableError, to_text, unpack
from .reading.trees import Element


class Page(NamedTuple):
    """What there is to date. Its content is never taken for an address to download."""

    content: bytes | str | Element
    content_type: str | None = None  # the HTTP header, for its charset
    other_urls: tuple[str, ...] = ()  # besides the one in the options, such as those of redirects


def _answers(page: Page, options: Options, text_only: bool = False) -> Answers:
    content = page.content
    if isinstance(content, bytes):
        content = to_text(unpack(content).data, page.content_type, options.url)
    if isinstance(content, str) and not content.strip():
        raise UnreadableError("the document is empty")
    return Answers(staged.Page(content, options, page.other_urls), shipped_model(), text_only=text_only)


def dates_of(page: Page, options: Options) -> DateExtractionResult:
    """Both dates. Raises UnreadableError with its cause, and ValueError over the size limit."""
    result = _answers(page, options).result()
    sides = (result.original, result.modified)
    return DateExtractionResult(*(replace(side, firm=side.confidence >= 0.5) for side in sides))


def date_of(page: Page, options: Options, original: bool) -> str | None:
    """The `date` of one side of `dates_of`, with no more work than that needs."""
    answers = _answers(page, options, text_only=True)
    return answers.original().date if original else answers.result().modified.date


def explanation_of(page: Page, options: Options) -> Explanation:
    """The result of `dates_of`, with its reasons."""
    return replace(_answers(page, options).explanation(), result=dates_of(page, options))
