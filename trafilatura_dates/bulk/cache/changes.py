"""How a page differs from its last visit."""

from __future__ import annotations

from dataclasses import replace

from ...history.claims import contradict, differ, publication
from .entries import Entry


def _dates(known: Entry, entry: Entry) -> tuple[str | None, str | None]:
    """The page's latest stated publication, and the other one that it stated before, if it ever did."""
    before, now = publication(known.result.result), publication(entry.result.result)
    last, other = before.stated or known.last_date, known.previous_date
    # Other options or newer code may read the same page differently. That is no move of the page's.
    if known.body_digest != entry.body_digest and known.options in (None, entry.options) and last:
        other = last if (contradict(before, now) if before else differ(last, now.stated)) else other
    return now.stated or last, other if other and (not now or differ(other, now.stated)) else None


def compared(entry: Entry, known: Entry | None, run: str) -> Entry:
    """Fill in the entry's state and previous date, which stays for as long as the entry does."""
    if known is None:
        return replace(entry, run=run, state="new", previous_date=None)
    same = known.text_digest == entry.text_digest and known.notes_digest in (None, entry.notes_digest)
    state = "unchanged" if same else "changed"
    if run and known.run == run and (same or known.state == "new"):
        # This run was here before it was stopped, and may not have written the row. What it saw then is still news.
        state = known.state
    last_date, previous_date = _dates(known, entry)
    return replace(entry, run=run, state=state, last_date=last_date, previous_date=previous_date)
