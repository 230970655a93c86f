"""Where an element stands: inside what, and how far through the tree from the headline."""

from __future__ import annotations

from typing import NamedTuple

from .cues import SILENT, cues_of
from .trees import Element

_NOTHING: frozenset[str] = frozenset()
_NEAR = 2  # ancestors


class Place(NamedTuple):
    """Ancestors that also hold the headline lend no cues: a page "with-sidebar" is not a sidebar."""

    own: frozenset[str]
    near: tuple[frozenset[str], ...]  # of the nearest ancestors, nearest first
    far: frozenset[str]
    steps_up: int  # to the nearest element that also holds the headline
    steps_down: int  # from there to the headline
    in_headline_article: bool
    silent: bool  # never dates the page
    parent: Element | None


class Places:
    def __init__(self, headline: Element | None) -> None:
        self._known: dict[Element, Place] = {}
        chain = [headline, *headline.iterancestors()] if headline is not None else []
        self._headline_steps = {element: steps for steps, element in enumerate(chain)}
        self._article_steps = next((steps for steps, element in enumerate(chain) if element.tag == "article"), -1)

    def of(self, element: Element) -> Place:
        unknown: list[Element] = []
        parent: Element | None = element
        while parent is not None and parent not in self._known:
            unknown.append(parent)
            parent = parent.getparent()
        for child in reversed(unknown):
            self._known[child] = self._describe(child, parent)
            parent = child
        return self._known[element]

    def _describe(self, element: Element, parent: Element | None) -> Place:
        above = self._known[parent] if parent is not None else None
        own = _NOTHING if element.tag in ("html", "body") else cues_of(element)
        steps = self._headline_steps.get(element)
        if steps is not None or above is None or element.tag == "body":
            steps = 99 if steps is None else steps
            return Place(own, (), _NOTHING, 0, steps, steps <= self._article_steps, SILENT in own and steps > 0, parent)
        near, far = above.near, above.far
        if above.steps_up:
            near = (above.own, *near)
            if len(near) > _NEAR:
                near, far = near[:_NEAR], far | near[_NEAR]
        silent = (above.silent and above.steps_up > 0) or SILENT in own
        return Place(own, near, far, above.steps_up + 1, above.steps_down, above.in_headline_article, silent, parent)
