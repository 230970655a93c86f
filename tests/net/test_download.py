import gzip

import pytest
from helpers import meta, page
from htmldate_compat.utils import fetch_url

from trafilatura_dates import find_date
from trafilatura_dates.net.download import download

DATED = page(head=meta("2021-03-08"))


def test_redirects_are_followed_and_the_last_address_is_evidence(site):
    site.add("/2021/03/08/story", page())
    assert find_date(site.add("/short", status=302, headers={"Location": "/2021/03/08/story"})) == "2021-03-08"


def test_the_http_charset_is_used(site):
    body = page("<p>Опубликовано 8 марта 2021</p>").encode("koi8-r")
    assert find_date(site.add("/a", body, headers={"Content-Type": "text/html; charset=koi8-r"})) == "2021-03-08"


def test_bytes_are_never_downloaded(site):
    assert find_date(site.add("/a", DATED).encode()) is None
    assert site.requests == []


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ({"status": 404}, "HTTP 404"),
        ({"status": 302, "headers": {"Location": "/a"}}, "redirects"),
        ({"body": gzip.compress(b" " * 21_000_000), "headers": {"Content-Encoding": "gzip"}}, "20 MB"),
    ],
    ids=["missing", "loop", "bomb"],
)
def test_a_failure_names_its_cause(site, answer, cause):
    with pytest.raises(ValueError, match=cause):
        find_date(site.add("/a", **answer))


def test_the_deadline_covers_headers_that_drip(site):
    def drip(handler):
        handler.wfile.write(b"HTTP/1.1 200 OK\r\nX: ")
        while not site.closing.wait(0.05):
            handler.wfile.write(b"x")

    with pytest.raises(ValueError, match="timeout"):
        download(site.add("/a", drip), deadline=0.3)


def test_certificates_are_verified(tls_site, monkeypatch):
    url = tls_site.add("/a", DATED)
    with pytest.raises(ValueError, match="certificate"):
        find_date(url)
    monkeypatch.setenv("SSL_CERT_FILE", tls_site.authority)
    assert find_date(url) == "2021-03-08"


@pytest.mark.parametrize(("encoding", "sent"), [("utf-8", "/br%C3%BCcke%2F1"), ("latin-1", "/br%FCcke%2F1")])
def test_a_location_keeps_its_bytes(site, encoding, sent):
    site.add(sent, DATED)
    location = "/brücke%2F1".encode(encoding).decode("latin-1")
    assert find_date(site.add("/a", status=302, headers={"Location": location})) == "2021-03-08"


def test_the_proxy_gets_its_user_and_password(site, monkeypatch):
    target = f"http://localhost:{site.server_port}/a"
    site.routes[target] = lambda handler: handler.reply(DATED)
    monkeypatch.setenv("http_proxy", site.base.replace("//", "//kim:p%40ss@"))
    assert find_date(target) == "2021-03-08"
    assert site.visits(target)[0]["Proxy-Authorization"] == "Basic a2ltOnBAc3M="


@pytest.mark.parametrize(("statuses", "fetched"), [([429, 500, 503], True), ([503] * 4, False), ([404], False)])
def test_the_drop_in_retries_three_times(site, statuses, fetched):
    left = iter(statuses)
    assert bool(fetch_url(site.add("/a", lambda handler: handler.reply(DATED, next(left, 200))))) == fetched
