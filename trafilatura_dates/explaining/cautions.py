"""The reasons why a date needs a look, each with its sentence for people."""

from __future__ import annotations

from dataclasses import replace

from ..model import DateExtractionResult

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


def with_caution(result: DateExtractionResult, name: str) -> DateExtractionResult:
    """Add a caution that touches both sides, so that neither is firm."""
    return DateExtractionResult(
        replace(result.original, firm=False),
        replace(result.modified, firm=False),
        tuple(caution for caution in CAUTIONS if caution == name or caution in result.cautions),
    )
