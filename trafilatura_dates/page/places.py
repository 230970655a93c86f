"""Where an element stands: inside what, and how far through the tree from the headline."""

from __future__ import annotations

from typing import NamedTuple

from .cues import SILENT, cues_of
from .trees import Element

_NOTHING: frozenset[str] = frozenset()
_FAR_AWAY = 99  # steps, when there is no headline


class Place(NamedTuple):
    """Ancestors that also hold the headline lend no cues: a page "with-sidebar" is not a sidebar."""

    own: frozenset[str]
    parents: frozenset[str]
    grandparents: frozenset[str]
    within: frozenset[str]  # its own and every ancestor's
    steps_up: int  # to the nearest element that also holds the headline
    steps_down: int  # from there to the headline
    in_headline_article: bool
    parent: Element | None

    @property
    def silent(self) -> bool:
        """Whether text here never dates the page."""
        return SILENT in self.within


class Places:
    def __init__(self, headline: Element | None) -> None:
        self._known: dict[Element, Place] = {}
        chain = [headline, *headline.iterancestors()] if headline is not None else []
        self._headline_steps = {element: steps for steps, element in enumerate(chain)}
        self._article_steps = next((steps for steps, element in enumerate(chain) if element.tag == "article"), -1)

    def of(self, element: Element) -> Place:
        known, below = self._known, []
        parent, current = element.getparent(), element
        while current not in known:
            if current in self._headline_steps or parent is None or current.tag == "body":
                steps = self._headline_steps.get(current, _FAR_AWAY)
                own = cues_of(current) - {SILENT} if steps <= 2 and current.tag not in ("html", "body") else _NOTHING
                known[current] = Place(
                    own, _NOTHING, _NOTHING, _NOTHING, 0, steps, steps <= self._article_steps, parent
                )
                break
            below.append(current)
            current = parent
            parent = current.getparent()
        above = known[current]
        for child in reversed(below):
            own = cues_of(child)
            parents = above.own if above.steps_up else _NOTHING
            above = known[child] = Place(
                own, parents, above.parents, above.within | own, above.steps_up + 1, *above[5:7], current
            )
            current = child
        return above
