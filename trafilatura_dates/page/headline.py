"""Find the heading that names the page. Its dates are usually close by."""

from __future__ import annotations

import re
from itertools import islice
from typing import NamedTuple

from .text import Text
from .trees import Element

_TITLE_SEPARATOR = re.compile(r" [-–—|•·»«:/>]{1,2} |[|｜_]")
_WORD = re.compile(r"\w+")
_ALIKE = 0.5
_MOST_HEADINGS = 40
_LONGEST_TITLE = 300
_LEVEL_BONUS = {"h1": 0.3, "h2": 0.1, "h3": 0.0}
_FIRST_FEW = {"h1": 6, "h2": 2, "h3": 1}


class Headline(NamedTuple):
    element: Element
    start: int  # offsets in the visible text
    end: int
    matches_title: bool


def title_core(title: str) -> str:
    """The part of a title that is not the site's name: its longest."""
    return max(_TITLE_SEPARATOR.split(" ".join(title[:_LONGEST_TITLE].split())), key=len).strip()


def _words(text: str) -> list[str]:
    return _WORD.findall(text[:_LONGEST_TITLE].lower())


def likeness(text: str, titles: list[str]) -> float:
    """From 0 to 1, how well a text matches the best of some titles."""
    if text in titles:
        return 1.0
    words, best = _words(text), 0.0
    joined = "".join(words)
    for title in titles if words else ():
        wanted = _words(title)
        whole = "".join(wanted)
        if whole and (joined in whole or whole in joined):
            best = max(best, min(len(joined), len(whole)) / max(len(joined), len(whole)))
        best = max(best, 2 * len(set(words) & set(wanted)) / (len(words) + len(wanted)))
    return best


def _text_of(element: Element) -> str:
    if not len(element):
        return element.text or ""
    # A logo's drawing may put many blank nodes before the words.
    return " ".join(islice(filter(None, map(str.strip, islice(element.itertext(), 2000))), 20))


def first_matching(tree: Element, titles: list[str], lower_levels: bool = True) -> tuple[Element, str] | None:
    """Return the first of the first few headings that is like the title, and its text. An <h1> comes first."""
    for tag in _LEVEL_BONUS if lower_levels else ("h1",):
        for heading in islice(tree.iter(tag), _FIRST_FEW[tag]):
            words = _text_of(heading).strip()
            if likeness(words, titles) >= _ALIKE:
                return heading, words
    return None


def find_headline(headings: list[Element], text: Text, titles: list[str]) -> Headline | None:
    """Prefer a heading like the title, then any text equal to it, then the first <h1> that is no logo."""
    best, best_score, fallback = None, 0.0, None
    for heading in sorted(headings[: 4 * _MOST_HEADINGS], key=lambda element: str(element.tag))[:_MOST_HEADINGS]:
        if heading.tag != "h1" and best_score >= 1:
            break
        words = _text_of(heading).strip()
        alike = likeness(words, titles)
        if alike >= _ALIKE and (score := alike + _LEVEL_BONUS[str(heading.tag)]) > best_score:
            best, best_score = (heading, words), score
        if heading.tag == "h1" and words and (fallback is None or len(fallback[1]) < 20 < len(words)):
            fallback = heading, words
    if best is None and (fallback is None or len(fallback[1]) < 20):
        for title in titles:
            # The first node is the <title> itself.
            if len(title) > 12 and title in text.nodes[1:]:
                node = text.nodes.index(title, 1)
                return Headline(text.element_of(node), text.start_of(node), text.start_of(node + 1), True)
    if (chosen := best or fallback) is None:
        return None
    start = text.offset_of(chosen[0])
    return Headline(chosen[0], start, start + len(chosen[1]), best is not None)
