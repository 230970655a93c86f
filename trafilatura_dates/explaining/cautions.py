"""The reasons why a date needs a look, each with its sentence for people."""

from __future__ import annotations

from dataclasses import replace

from ..model import DateExtractionResult, DateRole
from ..ranking.order import GUESSED
from ..ranking.scoring import Ranking

# Users store these names, so they never change. Results list them in this order.
CAUTIONS = {
    "conflict": "The page's own statements of its publication disagree.",
    "update_only": "The page states an update but no publication, so it may be much older.",
    "order_guessed": "Day and month could be swapped, and neither the page nor its region settles it.",
    "year_assumed": "The page gives no year, so it was taken from the day on which the page was saved.",
    "listing": "The page lists other pages, and its dates are theirs.",
    "out_of_bounds": "The page's best date lies outside the dates that were asked for.",
    "not_read": "This is no document that can be read.",
    "truncated": "Only the start of the document was there.",
    "redirected_home": "The link ended on a home page, so the page that it named may be gone.",
    "date_changed": "The publication date differs from that of the last visit.",
}
_INCIDENTAL = ("image", "pattern", "elsewhere", "repeated", "text", "header", "file")


def in_order(names: set[str]) -> tuple[str, ...]:
    return tuple([name for name in CAUTIONS if name in names]) if names else ()


def cautions_of(ranking: Ranking) -> set[str]:
    """The cautions that touch the best day of one side."""
    witnesses = ranking.best.witnesses
    # What merely happens to hold the same day, such as an image's address, settles no doubt.
    telling = [witness for witness in witnesses if witness.voice not in _INCIDENTAL] or witnesses
    candidates = [witness.candidate for witness in telling]
    holds = {
        "conflict": ranking.conflict is not None,
        "update_only": ranking.side == "published" and all(c.role is DateRole.MODIFIED for c in candidates),
        "order_guessed": all(GUESSED in c.stamp.doubts for c in candidates),
        "year_assumed": all(c.stamp.form == "yearless" for c in candidates),
    }
    return {name for name in holds if holds[name]}


def with_caution(result: DateExtractionResult, name: str) -> DateExtractionResult:
    """Add a caution that touches both sides, so that neither is firm."""
    sides = replace(result.original, firm=False), replace(result.modified, firm=False)
    return DateExtractionResult(*sides, in_order({name, *result.cautions}))
