"""Dates in <meta> tags."""

from __future__ import annotations

from collections.abc import Iterator

from ..model import Candidate, DatePrecision, DateRole, DateSource
from ..page import Page
from ..parsing.keys import key_kind, role_of
from ..parsing.values import read_value

# Names with a standard behind them, which get a weight of their own. Any other name goes by its words.
_FAMILIES = {
    "article:": "open-graph",
    "og:": "open-graph",
    "dc.": "dublin-core",
    "dc:": "dublin-core",
    "dcterms": "dublin-core",
    "citation_": "citation",
    "prism.": "citation",
    "bepress_": "citation",
    "parsely-": "analytics",
    "sailthru.": "analytics",
    "cxenseparse:": "analytics",
}
_MOST_TAGS = 200


def _family(attribute: str, key: str) -> str:
    if attribute in ("itemprop", "http-equiv"):
        return attribute
    return next((family for prefix, family in _FAMILIES.items() if key.startswith(prefix)), "other")


def meta_tags(page: Page) -> Iterator[Candidate]:
    for attribute, key, content in page.declared.dated_metas[:_MOST_TAGS]:
        if not (stamp := read_value(content, page.locale)):
            continue
        kind, detail = key_kind(key), f"meta[{attribute}={key}]"
        if kind != "other":
            signs = [f"key:{kind}", f"meta:{_family(attribute, key.lower())}:{kind}"]
            yield Candidate(stamp, DateSource.META, role_of(kind), detail, signs, shape=detail)
        elif "year" in key.lower() or page.options.extensive:
            stamp = stamp._replace(value=stamp.value.replace(month=1, day=1), precision=DatePrecision.YEAR)
            yield Candidate(stamp, DateSource.COPYRIGHT, DateRole.UNSTATED, detail)
