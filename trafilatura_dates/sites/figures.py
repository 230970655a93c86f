"""The counts that a report shows, of one site or of a whole run."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from ..model import DateProvenance, Status

_EXAMPLES = 3
_MOST_ERRORS = 20  # kinds; their words come from the input


class Outcome(NamedTuple):
    """What a report keeps of one page."""

    site: str
    input: str
    url: str | None
    status: Status
    published: DateProvenance
    cautions: tuple[str, ...]
    error: str
    is_crawl_day: bool
    rule_missed: bool
    label: str
    summary: str
    # Known only at the end, when all labels have been seen:
    is_right: bool | None = None
    label_problem: str = ""


@dataclass
class Share:
    part: int = 0
    whole: int = 0

    def add(self, holds: bool) -> None:
        self.part += holds
        self.whole += 1

    def __str__(self) -> str:
        return f"{self.part / self.whole:.1%} ({self.part:,} of {self.whole:,})" if self.whole else "none"


@dataclass
class Figures:
    site: str = ""
    statuses: Counter[Status] = field(default_factory=Counter)
    sources: Counter[str] = field(default_factory=Counter)
    cautions: Counter[str] = field(default_factory=Counter)
    errors: Counter[str] = field(default_factory=Counter)
    days: Counter[tuple[str, bool]] = field(default_factory=Counter)  # as stated, and whether firm
    crawl_days: int = 0
    rule_missed: int = 0
    troubled: int = 0  # pages that miss their label or, without one, are not firm
    right: Share = field(default_factory=Share)
    right_when_firm: Share = field(default_factory=Share)
    unread_labels: int = 0
    examples: list[Outcome] = field(default_factory=list)

    @property
    def pages(self) -> int:
        return self.statuses.total()

    def add(self, page: Outcome) -> None:
        self.statuses[page.status] += 1
        self.cautions.update(page.cautions)
        self.crawl_days += page.is_crawl_day
        self.rule_missed += page.rule_missed
        self.unread_labels += bool(page.label_problem)
        self.troubled += _is_troubled(page)
        if page.error and (page.error in self.errors or len(self.errors) < _MOST_ERRORS):
            self.errors[page.error] += 1
        if page.published:
            self.sources[page.published.source.name.lower()] += 1
            self.days[page.published.stated, page.published.firm] += 1
        if page.is_right is not None:
            self.right.add(page.is_right)
            if page.published.firm:
                self.right_when_firm.add(page.is_right)
        self.examples = sorted([*self.examples, page], key=_is_troubled, reverse=True)[:_EXAMPLES]


def _is_troubled(page: Outcome) -> bool:
    return page.status is not Status.FIRM if page.is_right is None else not page.is_right
