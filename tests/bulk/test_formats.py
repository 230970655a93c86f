"""Firmness, cautions and reasons in each format."""

import csv
import io
import re

from helpers import page

from trafilatura_dates import find_dates
from trafilatura_dates.bulk.outputs.formats import Csv, Table
from trafilatura_dates.bulk.records import Item, Job, cautioned, date_item

DATED = page("<p>Published 8 March 2021</p>").encode()


def record_of(content, job):
    return date_item(Item("a.html", content=content), job)


def test_the_table_shows_firmness_cautions_and_the_summary():
    job = Job({"outputformat": "%d.%m.%Y"}, explain=True)
    record = record_of(DATED, job) | {"summary": "The byline says \x1b so.", "previous_date": "2020-01"}
    assert re.match(r"08.03.2021 +- +yes .*a.html\n  The byline says \\x1b so.\n$", Table(job).row(record))
    first, caution, *_ = Table(job).row(cautioned(record, "date_changed")).splitlines()
    assert first.split()[2] == "no"
    assert re.match(r"  date_changed: .* It was 2020-01.$", caution)
    assert Table(job).row(record_of(page("<p>Published June 2019</p>").encode(), job)).startswith("2019-06 ")


def test_csv_ends_with_the_row():
    layout, expected = Csv(Job()), find_dates(DATED).as_row()
    (row,) = csv.DictReader(io.StringIO(layout.header + layout.row(record_of(DATED, Job()))))
    assert len(row) == layout.header.count(",") + 1
    assert row["modified_source"] == row["original_source"]  # as in release 0.1
    added = [
        (key, str(value)) for key, value in expected.items() if key not in ("modified_source", "modified_confidence")
    ]
    assert list(row.items())[17:] == [("cache", ""), *added, ("previous_date", "")]


def test_what_cannot_be_read_is_an_error_row_with_every_key():
    job = Job(explain=True, text=True)
    record = record_of(b"", job)
    assert ("empty" in record["error"], record["cautions"], record["row"]["cautions"]) == (
        True,
        ["not_read"],
        "not_read",
    )
    assert list(record) == list(record_of(DATED, job))


def test_text_comes_with_its_title_author_and_site():
    head = '<meta name="author" content="Ann Lee"><meta property="og:site_name" content="The Courier">'
    record = record_of(page(head=head).encode(), job := Job(text=True))
    (row,) = csv.DictReader(io.StringIO(Csv(job).header + Csv(job).row(record)))
    assert list(row.items())[-4:-1] == [("title", "Bridge reopens"), ("author", "Ann Lee"), ("sitename", "The Courier")]
    assert "council" in row["text"]
