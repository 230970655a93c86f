"""A history as a few lines for a terminal. They hold the page's own text, so the writer must escape them."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator

from .model import History

_WIDTH = 100
_DIFF_LINES = 4  # of each edit
_LEAD = 35  # characters before the place where two paragraphs part


def _shared_start(one: str, other: str) -> int:
    differing = (index for index, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1])
    return next(differing, min(len(one), len(other)))


def _excerpt(line: str, diff: list[str]) -> str:
    """A paragraph from a little before the place where it parts from its other version."""
    sign, text = line[0], line[1:]
    shared = max((_shared_start(text, other[1:]) for other in diff if other[0] != sign), default=0)
    if shared > 2 * _LEAD:
        text = "…" + text[shared - _LEAD :].split(" ", 1 if " " in text[shared - _LEAD : shared] else 0)[-1]
    return f"    {sign} {text[: _WIDTH - 1]}" + "…" * (len(text) >= _WIDTH)


def timeline(history: History) -> Iterator[str]:
    diffs = {(edit.before, edit.after): edit.diff.splitlines() for edit in history.edits}
    for place, (start, end, what) in enumerate(history.events):
        days = " to ".join(dict.fromkeys(time.date().isoformat() for time in (start, end)))
        yield f"{days:24}  {what}"
        diff = diffs.get((start, end), []) if place else []
        yield from (_excerpt(line, diff) for line in diff[:_DIFF_LINES])
        if len(diff) > _DIFF_LINES:
            yield f"    and {len(diff) - _DIFF_LINES} more in the diff"
    for remark in history.remarks:
        yield from textwrap.wrap(remark, _WIDTH, break_on_hyphens=False)
    yield from (f"clue: {clue.date} {clue.url}" for clue in history.clues)
