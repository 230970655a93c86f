"""Against a real pywb."""

import pytest
from archives import ADDED, Copy, pywb, story
from helpers import rows
from in_process import command

from trafilatura_dates import find_dates, page_history
from trafilatura_dates.net import archive
from trafilatura_dates.net.archive_index import TIMEMAP

BRIDGE, MOVED, BARE, BLOCKED = (f"http://news.example/{name}" for name in ("bridge", "moved", "bare.html", "blocked"))
COPIES = [
    Copy(BRIDGE, "2020-01-05", "Not yet", 404),
    Copy(BRIDGE, "2020-06-05", "Elsewhere", 302, {"Location": MOVED}),
    Copy(BRIDGE, "2021-03-10", story(advert="Buy socks")),
    Copy(BRIDGE, "2021-07-10", story(advert="Buy hats")),
    Copy(BRIDGE, "2021-08-10", story("5 January 2019", ADDED)),
    Copy(MOVED, "2016-04-03T12:00:00", story("2 days ago")),
    Copy(BARE, "2016-04-03", story(""), headers={"Last-Modified": "Tue, 01 Mar 2016 10:00:00 GMT"}),
    Copy(BLOCKED, "2016-04-03", story("")),
]


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    with pywb(tmp_path_factory.mktemp("pywb"), COPIES, blocked=[BLOCKED]) as address:
        yield address


def test_all_of_it(prefix, monkeypatch):
    """One test, so that pywb starts once however the tests are shared out."""
    history = page_history(BRIDGE, archive_url=prefix)
    assert history.summary == (
        'First seen 10 March 2021. It then said "Published 8 March 2021". Between 10 July and 10 August 2021 the date'
        " became 5 January 2019, and one paragraph was added. The page states no modification."
    )
    assert history.captures[0].url == f"{prefix}20210310000000/{BRIDGE}"

    # pywb answers with its nearest capture and no redirect, so only the header has the time.
    result = find_dates(f"{prefix}20100101000000id_/{MOVED}")
    assert (result.original.date, result.as_of("2015-12-31")) == ("2016-04-01", "later")
    assert find_dates(f"{prefix}20160403000000id_/{BARE}").original.date == "2016-03-01"

    # Neither a wildcard nor pywb's fuzzy match may stand in for a page that it lacks.
    for url in ("http://news.example/b*", "http://news.example/bridge?_=123", "http://news.example/never"):
        assert page_history(url, archive_url=prefix).first_seen is None
    with pytest.raises(ValueError, match="the archive excludes this site"):
        page_history(BLOCKED, archive_url=prefix)
    with pytest.raises(ValueError, match="is no archive's address"):
        page_history(BRIDGE, archive_url=prefix.replace("saved", "typo"))

    flags = ("--archive-url", prefix, "--allow-private")
    then, never = rows(command(*flags, "--as-of", "2021-08-09", BRIDGE, BRIDGE + "s"))
    assert (then["row"]["published_on"], then["as_of"], then["first_seen"]) == ("2021-03-08", "proven", "2021-03-10")
    assert then["archive_url"] == f"{prefix}20210710000000/{BRIDGE}"
    assert never["error"] == "the archive has no capture of this page on or before 2021-08-09"

    # Other Memento archives have only a TimeMap, which lists errors and redirects too.
    monkeypatch.setattr(archive, "indexes_of", lambda _: (TIMEMAP,))
    assert page_history(BRIDGE, archive_url=prefix).summary.startswith(history.summary)
