import pytest
from helpers import needs_module, page


@pytest.fixture(autouse=True)
def datatrove():
    needs_module("datatrove")


BYLINES = {
    "first day": "Published 15 January 2020",
    "last day": "Published 30 June 2021",
    "month inside": "Published June 2021",
    "month across": "Published January 2020",
    "later": "Published 1 July 2021",
    "only updated": "Last updated 3 March 2020",
    "undated": "",
}


@pytest.mark.parametrize("flat", [True, False, None])
def test_the_filter_keeps_what_is_firmly_inside(flat):
    from datatrove.data import Document

    from trafilatura_dates.bulk.datatrove import DateExtractor, DateFilter

    documents = [Document(page(f"<p>{byline}</p>"), name) for name, byline in BYLINES.items()]
    dated = documents if flat is None else DateExtractor(flat=flat).run(documents)
    assert [document.id for document in DateFilter("2020-01-15", "2021-06-30").run(dated)] == list(BYLINES)[:3]


def test_the_filter_does_not_guess_from_extracted_text_and_goes_on(caplog):
    from datatrove.data import Document

    from trafilatura_dates.bulk.datatrove import DateFilter

    byline = "Published 15 January 2020"
    texts = [byline, "", "Warning: session_start() failed in /a.php on line 3\n" + page(f"<p>{byline}</p>"), byline]
    documents = [Document(text, str(number)) for number, text in enumerate(texts)]
    assert [document.id for document in DateFilter(max_date="2021-01-01").run(documents)] == ["2"]
    assert caplog.text.count("DateExtractor") == 1


@pytest.mark.parametrize("flat", [True, False, None])
@pytest.mark.parametrize(("accept_stated", "kept"), [(False, 2), (True, 3)])
def test_a_cut_off_keeps_what_was_captured_by_then(flat, accept_stated, kept):
    from datatrove.data import Document

    from trafilatura_dates.bulk.datatrove import DateExtractor, DateFilter

    old, late = "<p>Published 15 January 2020</p>", {"date": "2024-01-01T00:00:00Z"}
    copies = [
        ("", {"date": "2016-04-01T00:00:00Z"}),
        ("", late | {"url": "https://web.archive.org/web/20160401000000/https://a.example/b"}),
        (old, late),
        (old + "<p>Last updated 3 March 2023</p>", late),
        ("", late),
    ]
    documents = [Document(page(body), str(n), metadata=dict(known)) for n, (body, known) in enumerate(copies)]
    dated = documents if flat is None else DateExtractor(flat=flat).run(documents)
    step = DateFilter(as_of="2020-12-31", accept_stated=accept_stated)
    assert [int(document.id) for document in step.run(dated)] == list(range(kept))
