"""Sources report the dates that a page offers. None of them chooses."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import IntEnum

from ..model import Candidate
from ..page import Page
from .attributes import date_elements, other_attributes
from .copyright import copyright_years
from .image_url import image_url
from .json_ld import json_ld
from .meta import meta_tags
from .pattern import patterns
from .script import scripts, state_attributes
from .text import partial_dates, visible_text
from .url import urls

Source = Callable[[Page], Iterable[Candidate]]


class Tier(IntEnum):
    """How much of a page is read. Each tier costs more, and is reached only while a side is unsettled."""

    HEAD = 0
    DECLARATIONS = 1
    GLANCE = 2  # which days stand near the headline, but not what they are the days of
    BYLINE = 3
    BODY = 4
    EVERYTHING = 5


DECLARED: tuple[Source, ...] = (urls, meta_tags, json_ld)
NEAR_HEADLINE: tuple[Source, ...] = (visible_text, date_elements)
IN_BODY: tuple[Source, ...] = (visible_text, date_elements, scripts, image_url)
LAST_RESORTS: tuple[Source, ...] = (other_attributes, state_attributes, partial_dates)
GUESSES: tuple[Source, ...] = (copyright_years, patterns)  # never called a modification
