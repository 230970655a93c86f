"""How a page differs from its last visit."""

from __future__ import annotations

from dataclasses import replace

from ...model import DateSource
from .entries import Entry


def _moved_from(known: Entry, entry: Entry) -> str | None:
    """The earlier publication date, if the page has moved it, and not other options or newer code."""
    if known.body_digest == entry.body_digest or known.options not in (None, entry.options):
        return None
    before = known.result.result.original
    if before.source in (DateSource.HTTP_HEADER, DateSource.SITEMAP):  # that was a guess, and moves with each build
        return None
    then, now = before.stated, entry.result.result.original.stated
    return None if then.startswith(now) or now.startswith(then) else then


def compared(entry: Entry, known: Entry | None, run: str) -> Entry:
    """Fill in the entry's state and previous date."""
    if known is None:
        return replace(entry, run=run, state="new", previous_date=None)
    same = known.text_digest == entry.text_digest and known.notes_digest in (None, entry.notes_digest)
    moved_from = _moved_from(known, entry)
    if run and known.run == run:
        # This run was here before it was stopped, and may not have written the row. What it saw then is still news.
        state = known.state if same or known.state == "new" else "changed"
        return replace(entry, run=run, state=state, previous_date=known.previous_date or moved_from)
    return replace(entry, run=run, state="unchanged" if same else "changed", previous_date=moved_from)
