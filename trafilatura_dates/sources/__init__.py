"""Sources report the dates that a page offers. None of them chooses."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from ..model import Candidate
from ..page import Page
from .attributes import date_elements, other_attributes
from .copyright import copyright_years
from .image_url import image_url
from .json_ld import json_ld
from .meta import meta_tags
from .pattern import patterns
from .script import scripts
from .text import visible_text
from .url import urls

Source = Callable[[Page], Iterable[Candidate]]

# Each tier costs more than the one before, and is read only while a side is unsettled.
TIERS: tuple[tuple[Source, ...], ...] = (
    (urls, meta_tags, json_ld),
    (visible_text, date_elements, scripts, image_url, copyright_years),
    (other_attributes, patterns),
)
