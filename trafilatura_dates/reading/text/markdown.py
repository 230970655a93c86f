"""Markdown back to markup, with a box for each section, as a teaser or a comment had one."""

from __future__ import annotations

import re

from markdown_it import MarkdownIt

from ...caches import table

_HEADING = re.compile(r"^(?=<h[1-6]>)", re.MULTILINE)


@table
def _renderer() -> MarkdownIt:
    # Converters indent nested lists and stray lines, which are no samples of code.
    renderer = MarkdownIt("commonmark").enable("table").disable("code")
    renderer.normalizeLink = str  # type: ignore[method-assign,assignment]  # nobody follows them
    return renderer


def markup_of_markdown(text: str) -> str:
    return f"<div>{_HEADING.sub('</div><div>', _renderer().render(text))}</div>"
