"""The archive's client, against a stand-in for the Wayback Machine."""

from datetime import date, timedelta
from itertools import pairwise

import pytest
from archives import ADDED, story

from trafilatura_dates import page_history
from trafilatura_dates.bulk import date_many
from trafilatura_dates.net import archive
from trafilatura_dates.net.archive_index import PYWB, TIMEMAP, WAYBACK

URL = "https://news.example/bridge?id=1&a=%2F"


def history(wayback, url=URL, **options):
    return page_history(url, archive_url=wayback.prefix, **options)


def days(told):
    return [capture.time.date().isoformat() for capture in told.captures]


def test_one_edit_among_a_thousand_captures_in_pages(wayback):
    wayback.page_rows = 400
    for n in range(1000):
        page = story("8 March 2021", *[ADDED] * (n >= 617), advert=n)
        wayback.keep(URL, str(date(2021, 3, 10) + timedelta(n)), page)
    (edit,) = history(wayback).edits
    assert (edit.before.date(), edit.after.date()) == (date(2022, 11, 16), date(2022, 11, 17))
    assert len(wayback.asked("/cdx")) == 3 and len(wayback.asked()) <= 15


def test_captures_with_the_same_bytes_are_not_all_fetched(wayback):
    for n in range(300):
        wayback.keep(URL, str(date(2021, 3, 10) + timedelta(n)), story("8 March 2021", *[ADDED] * (n == 100)))
    assert len(history(wayback).edits) == 2
    assert len(wayback.asked("/web")) == 5


def test_redirects_errors_and_their_revisits_are_no_sightings(wayback):
    for day, status in (("2019-01-01", 404), ("2019-02-01", 404), ("2019-03-01", 301), ("2019-04-01", 503)):
        wayback.keep(URL, day, f"Status {status}", status)
    wayback.keep(URL, "2021-03-10", story())
    assert days(history(wayback)) == ["2021-03-10"]
    assert len(wayback.asked("/web")) == 1


def test_an_archived_redirect_is_not_followed(wayback, site):
    wayback.keep(URL, "2021-03-10", story())
    wayback.keep(URL, "2021-04-10", story(), 302, {"Location": site.add("/live", story())})  # listed as a revisit
    assert (days(history(wayback)), site.requests) == (["2021-03-10"], [])


def test_a_lost_capture_does_not_lend_its_time_to_the_nearest(wayback):
    wayback.lost.append(wayback.keep(URL, "2021-03-10", story())._replace(time="2016-01-01"))
    assert days(history(wayback)) == ["2021-03-10"]


def test_a_password_is_not_sent(wayback):
    history(wayback, "https://ann:secret@news.example/a")
    assert "secret" not in str(wayback.asked())


@pytest.mark.parametrize(
    ("refusals", "message"),
    [
        ([(503, {})] * 3, "the archive is down: HTTP 503"),
        ([(200, {})], "the archive is down: its answer is no list"),
        ([(451, {})], "the archive excludes this site"),
        ([(403, {"X-Archive-Wayback-Runtime-Error": "RobotAccessControlException"})], "the archive excludes this site"),
        ([(403, {})], "the archive refuses the request: HTTP 403"),
        ([(429, {"Retry-After": 3600})], "asked for a pause of 60 minutes"),
    ],
)
def test_failures_name_their_cause(wayback, monkeypatch, refusals, message):
    monkeypatch.setattr(archive, "FIRST_PAUSE", 0.0)
    wayback.refusals += refusals
    with pytest.raises(ValueError, match=message):
        history(wayback)


def test_the_rates_hold_across_workers_and_a_429_stops_them_all(wayback, monkeypatch):
    monkeypatch.setattr(archive, "WAYBACK_SPACING", {"index": 0.2, "capture": 0.0})
    monkeypatch.setattr(archive, "PAUSE_AFTER_429", 0.6)
    urls = [wayback.keep(f"https://site{n}.example/a", "2021-03-10", story()).url for n in range(4)]
    wayback.refusals.append((429, {}))
    options = {"archive_url": wayback.prefix, "allow_private": True, "history": True, "workers": 2, "per_host": 8}
    assert [record["error"] for record in date_many(urls, **options)] == [None] * 4
    queries = [time for time, path in zip(wayback.times, wayback.asked(), strict=True) if path.startswith("/cdx")]
    assert len(queries) == 5 and wayback.times[1] - wayback.times[0] >= 0.6
    assert all(later - queries[0] >= 0.4 + 0.2 * n for n, (_, later) in enumerate(pairwise(queries), 1))


def test_the_guard_covers_the_archive(wayback):
    (record,) = date_many([URL], archive_url=wayback.prefix, history=True)
    assert "private address refused" in record["error"] and wayback.requests == []


@pytest.mark.parametrize("index", [WAYBACK, PYWB, TIMEMAP])
@pytest.mark.parametrize("body", [b"<html>Sorry</html>", b'{"error": 1}', b"[[1], [2]]", b"5", b"\xff\xfe"])
def test_another_answer_is_no_empty_list(index, body):
    with pytest.raises(ValueError):
        index.read(body)
