"""What the loaders share, which needs no framework."""

import pickle

import pytest
from documents import pdf
from helpers import page, python

from trafilatura_dates.integrations.loading import Loading, dates_of_file

MARKDOWN = "# Bridge reopens\n\n" + "The council met to discuss the new bridge and heard from local residents.\n\n" * 8


def test_our_package_loads_no_framework():
    code = "import sys, trafilatura_dates.integrations.loading, trafilatura_dates.mcp.cli; print(*sys.modules)"
    frameworks = {"haystack", "langchain_core", "llama_index", "mcp", "pydantic", "pyspark", "scrapy"}
    assert frameworks.isdisjoint(python(code).split())


@pytest.mark.parametrize(
    ("module", "package", "advice"),
    [
        ("langchain", "langchain_core", "pip install langchain-core"),
        ("llama_index", "llama_index", "pip install llama-index-core"),
        ("haystack", "haystack", "pip install haystack-ai"),
        ("spark", "pyspark", 'pip install "pyspark[sql]"'),
    ],
)
def test_a_missing_framework_is_one_line(module, package, advice):
    code = f"import sys; sys.modules['{package}'] = None\ntry: import trafilatura_dates.integrations.{module}\nexcept ImportError as error: print(error)"
    assert python(code).endswith(advice)


def test_metadata_is_flat_and_has_no_empty_value(folder):
    guessed, new, _, undated = (loaded.metadata for loaded in Loading().load(folder))
    assert new == {
        "title": "Bridge reopens",
        "published_day": "2021-03-08",
        "published_day_number": 20210308,
        "modified_day": "2021-04-20",
        "modified_day_number": 20210420,
        "published_on": "2021-03-08",
        "published_firm": True,
    }
    assert undated == {"title": "Bridge reopens", "published_firm": False}
    assert guessed == undated | {"published_on": "2018"}


def test_columns_and_options_pass_through_even_to_another_process(folder):
    sent = pickle.dumps(Loading(["published_day", "summary", "cautions"], min_date="2020-01-01"))
    [loaded] = pickle.loads(sent).load(folder / "old.html")
    assert list(loaded.metadata) == ["summary", "cautions"]
    assert loaded.metadata["cautions"] == "out_of_bounds"


@pytest.mark.parametrize(
    ("options", "cause"), [({"columns": ["day"]}, "no column"), ({"min_date": "soon"}, "min_date"), ({"x": 1}, "'x'")]
)
def test_a_mistake_is_told_before_any_page_is_read(options, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        Loading(**options)


def test_a_url_is_read_in_the_charset_of_its_header(site):
    body = page("<p>Опубликовано 8 марта 2021</p>", lang="ru").encode("koi8-r")
    url = site.add("/a", body, headers={"Content-Type": "text/html; charset=koi8-r"})
    [loaded] = Loading(allow_private=True).load(url)
    assert (loaded.metadata["url"], loaded.metadata["published_day"]) == (url, "2021-03-08")
    assert "марта" in loaded.text


def test_what_cannot_be_read_is_named_and_left_out(site, folder, caplog):
    sources = [site.add("/a", page()), folder / "gone.html", folder / "new.html"]
    assert [loaded.source for loaded in Loading().load(sources)] == [str(sources[2])]
    assert "private address refused" in caplog.text
    assert "gone.html: cannot read" in caplog.text
    assert site.requests == []
    with pytest.raises(ValueError, match=r"gone\.html: cannot read"):
        list(Loading(continue_on_failure=False).load(sources[1]))


def test_a_pdf_has_dates_but_no_main_text(tmp_path, caplog):
    (path := tmp_path / "report.pdf").write_bytes(pdf(["Bridge report", "Published 8 March 2021"]))
    assert list(Loading().load(path)) == []
    assert "dates_of_file()" in caplog.text
    assert dates_of_file(path)["published_on"] == "2021-03-08"
    path.write_bytes(b"%PDF-1.7\n")
    assert dates_of_file(path)["dates_error"] == "the PDF is damaged or cut short"


def test_a_transformed_document_keeps_its_own_keys_but_no_earlier_date(pages):
    own = {"title": "Mine", "team": None, "published_day": "1999-01-01", "dates_error": "earlier"}
    text, metadata = Loading().transform(pages["undated"], own)
    assert text.count("<") == 0
    assert metadata == {"title": "Mine", "team": None, "published_firm": False}


@pytest.mark.parametrize("key", ["url", "source", "sourceURL", "source_url"])
def test_a_documents_address_and_time_of_saving_are_evidence(key):
    own = {key: "https://example.org/2021/03/08/bridge", "fetched_at": "2021-03-10"}
    _, metadata = Loading().transform(page("<p>Posted 2 days ago</p>"), own)
    assert (metadata["url"], metadata["published_day"]) == (own[key], "2021-03-08")


def test_metadata_counts_as_meta_tags_only_on_request():
    """A loader's own "creation_date" is that of the file on disk."""
    own = {"article:published_time": "2021-03-08T10:00:00Z", "title": "Bridge reopens"}
    assert Loading().transform(MARKDOWN, own) == (MARKDOWN, own | {"published_firm": False})
    assert Loading().transform(MARKDOWN, own, has_meta_tags=True)[1]["published_on"] == "2021-03-08"
    earlier = {"published_day": "2021-03-08", "published_on": "2021-03-08"}
    assert Loading().transform(MARKDOWN, earlier, has_meta_tags=True)[1] == {"published_firm": False}


def test_a_transformer_fetches_nothing_and_loses_nothing(site):
    url = site.add("/a", page())
    assert Loading(allow_private=True).transform(url, {})[0] == url
    assert site.requests == []
    text, metadata = Loading().transform("", {"source": "a.html"})
    assert (text, metadata["dates_error"]) == ("", "the document is missing")


def test_markdown_gives_its_own_text(tmp_path):
    (path := tmp_path / "post.md").write_text(text := f"---\ndate: 2021-03-08\n---\n{MARKDOWN}", "utf-8")
    [loaded] = Loading().load(path)
    assert (loaded.text, loaded.metadata["published_on"]) == (text, "2021-03-08")


def test_rules_may_be_a_files_name(tmp_path):
    (path := tmp_path / "rules.toml").write_text('format = 1\n[[site]]\nhost = "example.org"\npublished = ".x"\n')
    html, own = page(after='<i class="x">5 May 2020</i>'), {"url": "https://example.org/a"}
    assert Loading(rules=str(path)).transform(html, own)[1]["published_day"] == "2020-05-05"


def test_a_dead_link_is_loaded_from_an_archive_as_it_was_on_a_day(site, wayback, pages):
    wayback.keep(url := f"{site.base}/gone", "2019-06-10", pages["old"])
    [loaded] = Loading(archive_url=wayback.prefix, as_of="2020-01-01", allow_private=True).load(url)
    assert (loaded.metadata["published_day"], loaded.metadata["as_of"]) == ("2019-06-08", "proven")
    assert "council" in loaded.text
