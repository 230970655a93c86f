import gzip

import htmldate_compat
import pytest
from helpers import json_ld, meta, page

from trafilatura_dates import find_date, find_dates
from trafilatura_dates.explaining.cautions import with_caution

BYLINE = "<p>Published 8 March 2021</p>"
MASTHEAD = '<header class="masthead">Tuesday, 4 June 2024</header>'
STORY = page(BYLINE, before=MASTHEAD)


def declaring(value):
    return meta(value) + json_ld(f'{{"@type": "Article", "datePublished": "{value}"}}')


# The document, its options, its cautions, and whether the publication and a stated modification are firm.
CASES = {
    "plain": (STORY, {}, (), True, False),
    "both": (page(BYLINE + "<p>Updated 20 April 2021</p>"), {}, (), True, True),
    "conflict": (page(BYLINE, declaring("2023-10-09")), {}, ("conflict",), False, False),
    "conflict-with-exact-time": (
        page("<p>8 March 2021</p>", declaring("2023-10-09T10:30+02:00")),
        {},
        ("conflict",),
        False,
        False,
    ),
    "conflict-of-tags": (
        page(head=declaring("2023-10-09") + meta("2021-03-08", "dc.date.issued")),
        {},
        ("conflict",),
        False,
        False,
    ),
    "a-zone-is-no-conflict": (page(BYLINE, declaring("2021-03-09T01:30:00Z")), {}, (), True, False),
    "a-draft-is-no-conflict": (page(BYLINE, meta("2021-02-01", "dcterms.created")), {}, (), True, False),
    "update-only": (page("<p>Last updated: March 3, 2024</p>"), {}, ("update_only",), False, True),
    "order-guessed": (page("<p>Posted 03/04/2021</p>", lang="en"), {}, ("order_guessed",), False, False),
    "order-by-region": (page("<p>Posted 03/04/2021</p>", lang="en-GB"), {}, (), True, False),
    "order-by-address": (
        page("<p>Posted 03/04/2021</p>", lang="en"),
        {"url": "https://a.example/2021/04/03/a"},
        (),
        True,
        False,
    ),
    "update-guessed": (page(BYLINE + "<p>Updated 05/06/2021</p>", lang="en"), {}, ("order_guessed",), True, False),
    "year-assumed": (page("<p>Posted 8 March</p>"), {"fetched_at": "2021-06-01"}, ("year_assumed",), False, False),
    "days-ago": (page("<p>Posted 2 days ago</p>"), {"fetched_at": "2021-06-01"}, (), True, False),
    "too-early": (STORY, {"min_date": "2024-01-01"}, ("out_of_bounds",), False, False),
    "too-late": (STORY, {"max_date": "2020-01-01"}, ("out_of_bounds",), False, False),
    "before-the-web": (STORY.replace("2021", "1991"), {}, ("out_of_bounds",), False, False),
    "only-the-update-in-bounds": (
        page(BYLINE + "<p>Updated 20 April 2021</p>"),
        {"min_date": "2021-04-01"},
        ("out_of_bounds",),
        False,
        True,
    ),
    "ahead-is-no-evidence": (page(BYLINE, meta("2099-01-02")), {}, (), True, False),
    "empty": (b"", {}, ("not_read",), False, False),
    "truncated": (gzip.compress(STORY.encode())[:-12], {}, ("truncated",), False, False),
    "undated": (page(), {}, (), False, False),
}


@pytest.mark.parametrize(("document", "options", "cautions", "published", "modified"), CASES.values(), ids=CASES)
def test_cautions_and_firmness(document, options, cautions, published, modified):
    result = find_dates(document, **options)
    row = result.as_row()
    assert (result.cautions, row["published_firm"], row["modified_firm"]) == (cautions, published, modified)
    assert published or result.original.confidence < 0.9
    assert find_date(document, **options) == result.original.date


def test_bounds_promote_no_date_except_in_the_drop_in():
    assert not find_dates(STORY, min_date="2024-01-01").original
    assert find_dates(STORY, max_date="2022-01-01") == find_dates(STORY)
    assert htmldate_compat.find_date(STORY, original_date=True, min_date="2024-01-01") == "2024-06-04"


@pytest.mark.parametrize(
    ("words", "stated"), [("June 2019", "2019-06"), ("2019", "2019"), ("8 June 2019", "2019-06-08")]
)
def test_a_date_is_firm_as_precisely_as_it_is_stated(words, stated):
    row = find_dates(page(f"<p>Published {words}</p>")).as_row()
    assert (row["published_on"], row["published_firm"]) == (stated, True)


def test_a_caution_from_outside_touches_both_sides():
    result = with_caution(with_caution(find_dates(CASES["both"][0]), "date_changed"), "truncated")
    assert (result.cautions, result.original.firm, result.modified.firm) == (
        ("truncated", "date_changed"),
        False,
        False,
    )
