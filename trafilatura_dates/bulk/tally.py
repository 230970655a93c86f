"""What became of a run's inputs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from .records import Item, Record, Skip

_MOST_KINDS = 100  # their names come from the input


class Tally:
    def __init__(self) -> None:
        self.dated = self.undated = self.failed = 0
        self.earlier = self.failed_earlier = 0  # rows of the run that this one resumes
        self.skipped: Counter[str] = Counter()

    def without_skips(self, entries: Iterable[Item | Skip]) -> Iterator[Item]:
        for entry in entries:
            if isinstance(entry, Item):
                yield entry
            else:
                known = entry.kind in self.skipped or len(self.skipped) < _MOST_KINDS
                self.skipped[entry.kind if known else "other"] += 1

    def count(self, record: Record) -> None:
        if record["error"]:
            self.failed += 1
        elif record["original"]["date"]:
            self.dated += 1
        else:
            self.undated += 1

    def outcomes(self) -> str:
        parts = [f"{self.dated} dated", f"{self.undated} without a date", f"{self.failed} failed"]
        if self.earlier:
            parts.append(
                f"{self.earlier} done earlier" + f" ({self.failed_earlier} failed)" * bool(self.failed_earlier)
            )
        return ", ".join([*parts, f"{self.skipped.total()} skipped"])

    def skips(self) -> str:
        return "Skipped as no pages: " + ", ".join(f"{count} {kind}" for kind, count in self.skipped.most_common())
