import pytest
from helpers import meta, page
from htmldate_compat.utils import fetch_url

from trafilatura_dates import find_date
from trafilatura_dates.net import rules
from trafilatura_dates.net.download import download

DATED = page(head=meta("2021-03-08"))


def test_bytes_are_never_downloaded(site):
    assert find_date(site.add("/a", DATED).encode()) is None
    assert site.requests == []


def test_the_deadline_covers_headers_that_drip(site):
    def drip(handler):
        handler.wfile.write(b"HTTP/1.1 200 OK\r\nX: ")
        while not site.closing.wait(0.05):
            handler.wfile.write(b"x")

    with pytest.raises(ValueError, match="timeout"):
        download(site.add("/a", drip), deadline=0.3)


@pytest.mark.parametrize(("statuses", "fetched"), [([429, 500, 503], True), ([503] * 4, False), ([404], False)])
def test_the_drop_in_retries_three_times(site, statuses, fetched, monkeypatch):
    monkeypatch.setattr(rules, "FIRST_PAUSE", 0.01)
    left = iter(statuses)
    assert bool(fetch_url(site.add("/a", lambda handler: handler.reply(DATED, next(left, 200))))) == fetched
