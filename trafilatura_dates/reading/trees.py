"""Markup to an lxml tree, however deep or broken it is."""

from __future__ import annotations

from ..page import trees

Element = trees.Element


def parse(markup: str) -> Element:
    return trees.parse(markup.encode("utf-8", "replace"))
