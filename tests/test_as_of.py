from datetime import date, datetime

import pytest
from helpers import meta, page

from trafilatura_dates import find_dates

OLD = page(head=meta("2019-03-01T10:00:00+01:00"))


def edited(day):
    return page(head=meta("2019-03-01T10:00:00+01:00") + meta(day, "article:modified_time"))


@pytest.mark.parametrize(
    ("markup", "options", "day", "expected"),
    [
        (page(), {"fetched_at": "2016-04-01"}, "2020-12-31", "proven"),
        (page(), {"fetched_at": "2020-12-31T23:59:59Z"}, date(2020, 12, 31), "proven"),
        (page(), {"fetched_at": "2020-12-31T23:00:00-05:00"}, datetime(2020, 12, 31), "unknown"),  # 2021 in UTC
        (page(), {"url": "https://web.archive.org/web/20160401000000/https://a.example/b"}, "2020-12-31", "proven"),
        (page(), {}, "2020-12-31", "unknown"),
        (OLD, {"fetched_at": "2024-01-01"}, "2020-12-31", "stated"),
        (OLD, {}, "2019-03-01", "stated"),
        (OLD, {}, "2019-02-28", "later"),
        (OLD, {}, date.max, "stated"),
        (edited("2020-12-31T10:00:00+01:00"), {}, "2020-12-31", "stated"),
        (edited("2023-01-01T10:00:00+01:00"), {}, "2020-12-31", "later"),
        (page('<p class="byline">Published March 2019</p>', meta("2019-03")), {}, "2019-03-15", "unknown"),
        (page('<p class="byline">Published March 2019</p>', meta("2019-03")), {}, "2019-03-31", "stated"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 11 else "",
)
def test_as_of(markup, options, day, expected):
    assert find_dates(markup, **options).as_of(day) == expected


def test_bounds_do_not_hide_a_later_edit():
    assert find_dates(edited("2023-01-01T10:00:00+01:00"), max_date="2020-12-31").as_of("2020-12-31") != "stated"


@pytest.mark.parametrize("day", ["2020", "31/12/2020", 2020, None])
def test_a_cut_off_is_a_whole_day(day):
    with pytest.raises((TypeError, ValueError), match="day must be"):
        find_dates(OLD).as_of(day)
