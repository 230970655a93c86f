"""Signs of where a candidate stands on the page. They do not depend on the other candidates."""

from __future__ import annotations

import re
from bisect import bisect_left

from ..caches import cached
from ..model import Candidate
from ..page import Page
from ..page.body import Body
from ..page.places import Place
from ..page.trees import Element
from ..parsing.labels import mentions

Cues = frozenset[str]

_AFTER = ((40, "0"), (150, "1"), (500, "2"), (2000, "3"))
_BEFORE = ((50, "0"), (150, "1"), (600, "2"))
_STEPS = ((1, "1"), (2, "2"), (4, "4"), (7, "7"))
_EVENT_DAY = re.compile(r'"startDate"\s{0,9}:\s{0,9}"(\d{4}-\d\d-\d\d)')
_SECTION_NODES = 6
_SECTION_TAGS = ("h2", "h3", "h4", "h5", "b", "strong")
_CARD_LEVELS = 5
_INLINE_NOISE = frozenset(("p", "small"))


def bucket(value: float, limits: tuple[tuple[int, str], ...]) -> str:
    for limit, name in limits:
        if value <= limit:
            return name
    return "more"


@cached(4096)
def _cue_signs(own: Cues, parents: Cues, grandparents: Cues, within: Cues) -> tuple[str, ...]:
    rings = (("own", own), ("near", parents | grandparents), ("within", (own | within) - _INLINE_NOISE))
    return tuple([f"{ring}:{cue}" for ring, cues in rings for cue in sorted(cues)])


class Context:
    def __init__(self, page: Page, body: Body) -> None:
        self._body = body
        self._event_days = {day for text in page.declared.json_ld for day in _EVENT_DAY.findall(text)}
        self._paragraphs = body.paragraphs
        self._cards: dict[Element, str] = {}

    def describe(self, candidate: Candidate) -> None:
        """Add the signs of a candidate's place, and its shape, unless an earlier tier has."""
        element = candidate.element
        if element is None or candidate.shape is not None:
            return
        place = self._body.places.of(element)
        candidate.signs += _cue_signs(*place[:4])
        candidate.signs += self._position(candidate.offset, place)
        if candidate.day.isoformat() in self._event_days:
            candidate.signs.append("event-day")
        if self._is_under_other_section(candidate.offset):
            candidate.signs.append("place:other-section")
        if card := self._card(element, place):
            candidate.signs.append(card)
        parent = place.parent
        # The first class names the kind of thing; the rest vary from item to item.
        classes = [
            (holder.get("class") or "")[:24].partition(" ")[0].rstrip("0123456789")
            for holder in (element, parent)
            if holder is not None
        ]
        candidate.shape = (
            candidate.source,
            candidate.role,
            element.tag,
            parent is not None and parent.tag,
            *classes,
            place.steps_up > 0 and place.steps_down > 2,
        )

    def _is_under_other_section(self, offset: int) -> bool:
        """Whether a heading such as "Comments" stands shortly before, and after the headline."""
        text, headline = self._body.text, self._body.headline
        node = text.node_at(offset)
        first = text.node_at(headline.end) + 1 if headline and headline.end <= offset else 0
        return any(
            len(text.nodes[index]) < 36
            and mentions("section", text.nodes[index])
            and text.element_of(index).tag in _SECTION_TAGS
            for index in range(max(first, node - _SECTION_NODES), node)
        )

    def _position(self, offset: int, place: Place) -> list[str]:
        text, headline = self._body.text, self._body.headline
        node = text.node_at(offset)
        passed = bisect_left(self._paragraphs, node)
        signs = []
        if passed and node - self._paragraphs[passed - 1] <= 6:
            ends = passed == len(self._paragraphs) or self._paragraphs[passed] - node > 8
            signs.append("place:after-last-paragraph" if ends else "place:among-paragraphs")
        elif passed < len(self._paragraphs) and self._paragraphs[passed] - node <= 6:
            signs.append("place:before-paragraph")
        if len(text.string) - offset < 200:
            signs.append("place:page-end")
        if headline is None:
            return [*signs, "headless:" + bucket(passed, ((0, "before-prose"), (2, "early")))]
        between = abs(passed - bisect_left(self._paragraphs, text.node_at(headline.start)))
        if offset < headline.start:
            distance = "before:" + bucket(headline.start - offset, _BEFORE)
        elif offset < headline.end:
            distance = "inside"
        else:
            distance = "after:" + bucket(offset - headline.end, _AFTER)
            signs.append("paragraphs-since-headline:" + bucket(between, ((0, "0"), (1, "1"), (3, "3"))))
        signs += (
            f"headline:{distance}",
            "steps-up:" + bucket(place.steps_up, _STEPS),
            "steps-down:" + bucket(place.steps_down, _STEPS),
        )
        if not headline.matches_title:
            signs.append("unsure-headline:near" if distance[-1] in "01" else "unsure-headline:far")
        if place.in_headline_article:
            signs.append("place:headline-article")
        return signs

    def _card(self, element: Element, place: Place) -> str:
        """Whether a box around the date has a heading of its own, as a teaser does."""
        box: Element | None = element
        for _ in range(min(place.steps_up, _CARD_LEVELS)):
            if box is None:
                break
            if box not in self._cards:
                heading = next(box.iter("h1", "h2", "h3", "h4", "h5"), None) if len(box) else None
                linked = heading is not None and (
                    next(heading.iter("a"), None) is not None or next(heading.iterancestors("a"), None) is not None
                )
                self._cards[box] = "" if heading is None else "card:linked-heading" if linked else "card:heading"
            if self._cards[box]:
                return self._cards[box]
            box = box.getparent()
        return ""
