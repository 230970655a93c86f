"""Learn the element that holds the publication, from the pages on which the ranker is sure."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from datetime import date
from functools import cache, partial
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from .names import JSON_LD
from .sections import number_in, shape_of
from .selectors import Example, Sample, Selector, best_selector
from .sightings import Opinion, Sighting, Spot

SURE = 0.8

_HARMLESS = frozenset(("order_guessed", "truncated"))  # cautions that cast no doubt on the element
_FEWEST_SURE, _FEWEST_LIKELY, _FEWEST_DAYS = 4, 8, 3
_LIKELY = 0.4  # the mean confidence that is enough where no page is sure, but nearly all agree
_MOST_DISSENT = 0.25
_MOST_TEMPLATES = 3
_FEWEST_NUMBERED, _MOST_COMPARED, _IN_ORDER = 10, 100, 0.95


class Trial(NamedTuple):
    """What some selectors read on some pages."""

    matched: list[Sighting]
    agreeing: list[Sighting]  # the ranker's best day is theirs
    dissent: int  # of the pages that are sure of another day
    numbered: list[tuple[int, date]]  # the number in a page's address, and the day that they read there
    listings: list[Sighting]  # that they match, and whose addresses are unlike those of the agreeing pages

    @property
    def is_opposed(self) -> bool:
        return self.dissent > _MOST_DISSENT * len(self.matched)

    @property
    def is_convincing(self) -> bool:
        fair = [page for page in self.agreeing if page.cautions <= _HARMLESS]
        share = len(self.agreeing) / max(sum("listing" not in page.cautions for page in self.matched), 1)
        if self.is_opposed or len({page.opinions[0].day for page in self.agreeing}) < _FEWEST_DAYS:
            return False
        if sum(map(is_sure, fair)) >= max(_FEWEST_SURE, len(self.matched) / 10) and share >= 0.6:
            return True
        if len(fair) >= max(_FEWEST_LIKELY, len(self.agreeing) / 2) and share >= 0.8:
            return fmean(page.confidence for page in fair) >= _LIKELY or _rise_together(self.numbered)
        is_update = sum("update_only" in page.cautions for page in self.agreeing) > len(self.agreeing) / 2
        return share >= 0.4 and not is_update and _rise_together(self.numbered)


def _rise_together(numbered: list[tuple[int, date]]) -> bool:
    """Sites number their pages as they publish them. The dates of edits, replies and events keep no such order."""
    days = [day for _, day in sorted(dict(numbered).items())][:_MOST_COMPARED]
    steps = [later > earlier for earlier, later in combinations(days, 2) if later != earlier]
    return (
        len(set(days)) >= _FEWEST_NUMBERED
        and len(days) > len(numbered[:_MOST_COMPARED]) / 2
        and fmean(steps) >= _IN_ORDER
    )


def is_sure(page: Sighting) -> bool:
    return page.confidence >= SURE and page.cautions <= _HARMLESS


def _gives(spot: Spot, opinion: Opinion) -> bool:
    """A stamp in UTC may be the publisher's day before or after."""
    is_near = spot.stamp.is_utc and abs(spot.stamp.value.toordinal() - opinion.day.toordinal()) <= 1
    return spot.is_full and (is_near or opinion.day in spot.days)


def _dissent(page: Sighting, spot: Spot) -> int:
    """The ranker may take a reply or an edit for the publication. It seldom errs towards an earlier or declared day."""
    if not is_sure(page) or _gives(spot, best := page.opinions[0]):
        return 0
    # A day with no time, beside a post's day with one, is often when its author joined.
    is_less_exact = not spot.is_timed and any(other.is_timed and _gives(other, best) for other in page.spots)
    return 5 if best.is_declared else 2 if is_less_exact or best.day < min(spot.days) else 1


def trial(selectors: Sequence[Selector], samples: Sequence[Sample]) -> Trial:
    read = [(sample.sighting, spot) for sample in samples if (spot := sample.spot_of(selectors))]
    pages = [(page, spot) for page, spot in read if "listing" not in page.cautions]
    agreeing = [page for page, spot in pages if page.opinions and _gives(spot, page.opinions[0])]
    # A long thread can look like a listing, but it has a number as the other threads do.
    shapes = {shape_of(page.path) for page in agreeing if number_in(page.path)}
    listings = [page for page, _ in read if "listing" in page.cautions and shape_of(page.path) not in shapes]
    numbered = [
        (number, spot.days[0]) for page, spot in read if not spot.is_update and (number := number_in(page.path))
    ]
    return Trial([page for page, _ in read], agreeing, sum(_dissent(*pair) for pair in pages), numbered, listings)


def _worth(page: Sighting, spot: Spot, usual: float) -> float:
    """What it is worth to make this date firm. `usual` is the chance that the site's better pages reach."""
    if "listing" in page.cautions:
        return -0.5
    chance = rival = 0.0
    for opinion in page.opinions:
        if _gives(spot, opinion):
            chance = max(chance, min(opinion.chance / usual, 1))
        else:
            rival = max(rival, min(opinion.chance / usual, 1))
    return (min(2 * chance, 1.0) if not spot.is_update else chance / 2) - rival / 2 - (1 - chance) / 4


def _merit(
    samples: Sequence[Sample], worth: Callable[[Sample, int], float], others: tuple[Selector, ...], selector: Selector
) -> tuple[float, ...]:
    """Among selectors that read the same, take one that matches little else and no large box, and then a short one."""
    total, extra = 0.0, 0
    for sample in samples:
        own = sample.matches(selector)
        is_large = bool(own) and sample.sighting.nodes[own[0]].line is None
        extra += (len(own) > 1) + 2 * is_large
        if is_large and selector.word:  # its words were not kept, so there is no telling whether it matches
            total -= 1
        elif firsts := own[:1] + [node for other in others for node in sample.matches(other)[:1]]:
            total += worth(sample, min(firsts))
    unit = 0.5 + len(samples) / 100
    parts = sum(map(bool, selector))
    total -= unit * (selector.frailty + (parts - 1) / 10 + extra / len(samples) / 4)
    return round(total, 2), sum(sample.is_near(selector) for sample in samples[:5]), -len(str(selector))


def _example(sample: Sample) -> Example:
    page = sample.sighting
    likely = [opinion for opinion in page.opinions[:2] if opinion.chance >= page.opinions[0].chance / 4]
    spots = [spot for opinion in likely for spot in [s for s in page.spots if _gives(s, opinion)][:3]]
    return sample, [node for spot in spots for node in sample.holders(spot) if JSON_LD not in page.nodes[node].names]


def _is_vague(selector: Selector, samples: Sequence[Sample]) -> bool:
    """Whether it means no more than "the first date somewhere in here"."""
    lines = [sample.sighting.nodes[node].line for sample in samples for node in sample.matches(selector)[:1]]
    return selector.is_bare or (not selector.is_named and lines.count(None) > len(lines) / 2)


def learn_published(samples: Sequence[Sample]) -> tuple[Selector, ...]:
    """One selector for each template, as long as each is convincing on the pages that it adds."""
    chosen: tuple[Selector, ...] = ()
    chances = sorted(opinion.chance for sample in samples for opinion in sample.sighting.opinions[:1])
    usual = max([0.01, *chances[: len(chances) * 3 // 4 + 1]])
    worth = cache(lambda sample, node: _worth(sample.sighting, sample.spot_in(node), usual))
    while len(chosen) < _MOST_TEMPLATES:
        left = [sample for sample in samples if sample.sighting.opinions and not sample.spot_of(chosen)]
        examples = [_example(sample) for sample in left if "listing" not in sample.sighting.cautions]
        if len(examples) < _FEWEST_SURE:
            break
        selector = best_selector(examples, partial(_merit, samples, worth, chosen))
        if selector is None or _is_vague(selector, left) or not trial([selector], left).is_convincing:
            break
        before, after = trial(chosen, samples), trial((*chosen, selector), samples)
        if after.is_opposed or len(after.agreeing) < len(before.agreeing) + _FEWEST_SURE:
            break
        chosen += (selector,)
    return chosen


def is_needless(samples: Sequence[Sample]) -> bool:
    """A site whose metadata makes every dated page firm is better served by that than by its layout."""
    pages = [sample.sighting for sample in samples if "listing" not in sample.sighting.cautions]
    dated = [page for page in pages if page.confidence >= _LIKELY]
    if len(dated) <= sum(bool(page.opinions) for page in pages) / 4:
        return False
    return all(page.opinions[0].is_declared and page.confidence >= 0.9 and not page.cautions for page in dated)
