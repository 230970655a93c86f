"""--feed and --sitemap."""

import gzip
import json

import pytest
from helpers import page, rows
from in_process import command

from trafilatura_dates.bulk.inputs.feeds import read_entries

FETCH = ("--allow-private", "--no-cache", "--retries", "0")
NEWS = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:n="http://www.google.com/schemas/sitemap-news/0.9"'
DAY = "2020-07-07T12:00:00+02:00"


def rss(*entries):
    items = "".join(
        f"<item><title>Brücke</title><link>{url}</link><pubDate>{day}</pubDate></item>" for url, day in entries
    )
    return f'<?xml version="1.0" encoding="utf-8"?><rss version="2.0"><channel>{items}</channel></rss>'


def sitemap(*entries):
    return f"<urlset {NEWS}>{''.join(f'<url><loc> {url} </loc><lastmod>{day}</lastmod></url>' for url, day in entries)}</urlset>"


def index(*urls):
    return f"<sitemapindex {NEWS}>{''.join(f'<sitemap><loc>{url}</loc></sitemap>' for url in urls)}</sitemapindex>"


LISTS = {
    "rss": lambda url: rss((url, "Tue, 07 Jul 2020 12:00:00 +0200")),
    "rss 1.0": lambda url: (
        '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/" '
        f'xmlns:dc="http://purl.org/dc/elements/1.1/"><item><link>{url}</link><dc:date>{DAY}</dc:date></item></rdf:RDF>'
    ),
    "atom": lambda url: (
        f'<feed xmlns="http://www.w3.org/2005/Atom"><entry><link href="{url}"/><published>{DAY}</published></entry></feed>'
    ),
    "json": lambda url: json.dumps(
        {"version": "https://jsonfeed.org/version/1.1", "items": [{"url": url, "date_published": DAY}]}
    ),
    "rss in json": lambda url: json.dumps({"rss": {"channel": {"item": [{"link": url, "pubDate": DAY}]}}}),
    "news sitemap": lambda url: (
        f"<urlset {NEWS}><url><loc>{url}</loc><n:news><n:publication_date>{DAY}</n:publication_date></n:news></url></urlset>"
    ),
}


def outcomes(*arguments):
    return [row["error"] or row["row"]["published_on"] for row in rows(command(*arguments))]


@pytest.mark.parametrize("kind", LISTS)
def test_each_page_is_dated_with_its_hints(site, tmp_path, kind):
    flag, text = "--sitemap" if "sitemap" in kind else "--feed", LISTS[kind](site.add("/a", page()))
    (tmp_path / "list").write_bytes(gzip.compress(text.encode("utf-16")))
    url = site.add("/list", LISTS[kind]("/a"), headers={"Content-Type": "application/xml"})
    assert outcomes(flag, url, flag, tmp_path / "list", *FETCH) == ["2020-07-07"] * 2
    for error in outcomes(url, tmp_path / "list", "-i", tmp_path / "list", *FETCH):
        assert flag in error


def test_a_folder_counts_its_feeds(tmp_path):
    (tmp_path / "index.html").write_text(rss(("https://example.org/a", DAY)))
    assert "1 feeds and sitemaps" in command(tmp_path).stderr


def test_an_index_is_followed_within_limits_and_each_fault_is_a_row(site):
    pages = site.add("/pages.xml.gz", gzip.compress(sitemap((site.add("/a?b=1&c=2", page()), DAY), ("", DAY)).encode()))
    cut = site.add("/cut.xml", sitemap((site.add("/b", page("<p>Published 8 March 2021</p>")), DAY))[:-5])
    for depth in range(1, 5):
        site.add(f"/{depth}.xml", index(f"{site.base}/{depth + 1}.xml"))
    site.add("/robots.txt", "User-agent: *\nDisallow: /secret")
    others = [f"{site.base}/{name}.xml" for name in ("index", "missing", "secret", "1")]
    found = outcomes("--sitemap", site.add("/index.xml", index(pages, cut, *others, "file:///notes.xml")), *FETCH)
    expected = ["2020-07-07", "no link", "2021-03-08", "cut short", "404", "robots.txt", "levels", "only http"]
    assert [part in outcome for part, outcome in zip(expected, found, strict=True)] == [True] * 8


def test_the_address_guard_holds_for_the_list_and_its_pages(site, tmp_path):
    (tmp_path / "feed").write_text(text := rss((site.add("/a", page()), DAY)))
    errors = outcomes("--feed", site.add("/feed", text), "--feed", tmp_path / "feed", "--no-cache")
    assert (["private address" in error for error in errors], site.requests) == ([True, True], [])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (page().encode(), "a web page"),
        (b"", "empty"),
        (rss().encode(), "lists no pages"),
        (b'<!DOCTYPE r [<!ENTITY a "b">]><rss>&a;</rss>', "entities"),
        (gzip.compress(b" " * 53_000_000, 1), "50 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_feed_is_an_error_row(tmp_path, content, cause):
    (tmp_path / "feed").write_bytes(content)
    assert [cause in error for error in outcomes("--feed", tmp_path / "feed", *FETCH)] == [True]


@pytest.mark.parametrize(
    ("write", "stamps", "kept"),
    [
        (sitemap, [f"2024-06-04T0{hour}:00:00Z" for hour in range(9)] + ["2020-01-02"], 1),
        (sitemap, ["2024-06-04", "2024-06-04", "2024-06-03", "2020-01-02"], 4),
        (sitemap, ["2024-06-04"], 1),
        (rss, [f"2024-06-04T01:00:0{second}Z" for second in range(9)], 0),
        (rss, [f"2024-06-04T0{hour}:00:00Z" for hour in range(9)], 9),
    ],
)
def test_the_day_of_the_build_is_dropped(write, stamps, kept):
    entries, _ = read_entries(write(*(("https://example.org/a", stamp) for stamp in stamps)).encode(), None, "")
    assert sum(len(entry.hints) for entry in entries) == kept


def test_hints_are_part_of_a_cache_entrys_validity(site, tmp_path):
    flags, url = ("--allow-private", "--cache", tmp_path / "cache"), site.add("/a", page())
    for day in ("2020-07-07", "2020-08-09"):
        (row,) = rows(command("--feed", site.add("/feed", rss((url, day))), *flags))
        assert (row["original"]["date"], row["cautions"]) == (day, [])
    for day in ("07", "09"):
        site.add("/a", page(), headers={"Last-Modified": f"{day} Jul 2020 10:00:00 GMT"})
        assert outcomes(url, *flags) == [f"2020-07-{day}"]
