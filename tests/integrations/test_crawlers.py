"""The option `meta`, in the shapes of crawl4ai 0.9, Firecrawl's API and its Python SDK 4."""

import pytest

from trafilatura_dates import find_dates

MARKDOWN = "# Bridge reopens\n\n" + "The council met to discuss the new bridge and heard from local residents.\n\n" * 8
URL, PUBLISHED, MODIFIED = "https://example.org/bridge", "2021-03-08T10:00:00+01:00", "2021-04-20T09:00:00+02:00"
CACHED = "2024-06-04T09:30:00.000Z"
TAGS = {"article:published_time": PUBLISHED, "article:modified_time": MODIFIED}

# What each gives for any page, and what it adds for a page with those two tags.
SHAPES = {
    "crawl4ai": ({"title": "Bridge reopens", "description": None, "keywords": None, "author": None}, TAGS),
    "Firecrawl's API": (
        {"title": "Bridge reopens", "language": "en", "sourceURL": URL, "url": URL, "statusCode": 200, "cachedAt": CACHED, "ogLocaleAlternate": [], "viewport": ["width=device-width"] * 2, "scrapeId": "019a20210308-7c1e"},
        {"publishedTime": PUBLISHED, "modifiedTime": MODIFIED, **TAGS},
    ),
    "Firecrawl's SDK": (
        {"title": "Bridge reopens", "language": "en", "source_url": URL, "url": URL, "status_code": 200, "cached_at": CACHED, "dc_date": None, "timezone": "America/New_York", "concurrency_limited": False},
        {"modified_time": MODIFIED, "published_time": PUBLISHED, **TAGS},
    ),
}  # fmt: skip


class CrawledMarkdown(str):
    """crawl4ai's is a subclass too."""


@pytest.mark.parametrize(("always", "dates"), SHAPES.values(), ids=SHAPES)
def test_the_pages_tags_date_it_and_the_crawlers_own_keys_do_not(always, dates):
    row = find_dates(CrawledMarkdown(MARKDOWN), meta=always | dates).as_row()
    assert (row["published_at"], row["published_firm"], row["modified_at"]) == (PUBLISHED, True, MODIFIED)
    assert not find_dates(MARKDOWN, meta=always).original


@pytest.mark.parametrize(
    ("given", "plain"),
    [
        ({"publishedTime": PUBLISHED, "article:published_time": [PUBLISHED] * 2}, {"article:published_time": PUBLISHED}),
        ({"dc_terms_created": PUBLISHED, "dcterms.created": PUBLISHED}, {"dcterms.created": PUBLISHED}),
        ({"url": "https://example.org/2021/03/08/a"}, {"og:url": "https://example.org/2021/03/08/a"}),
    ],
)  # fmt: skip
def test_firecrawls_names_and_repeats_change_nothing(given, plain):
    found = find_dates(MARKDOWN, meta=given)
    assert (found.original.date, found) == ("2021-03-08", find_dates(MARKDOWN, meta=plain))
