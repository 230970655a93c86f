"""WARC files."""

import gzip

import pytest
from helpers import page, rows, run, warc

from trafilatura_dates.bulk import date_many

A = "https://example.org/a"


def html_record(number):
    return f"https://example.org/2021/03/0{number}/a", page().encode(), "text/html", "200 OK"


def outcomes(tmp_path, data, name="crawl.warc"):
    (tmp_path / name).write_bytes(data)
    return [record["error"] or record["original"]["date"] for record in date_many([tmp_path / name])]


@pytest.mark.parametrize("packing", ["plain", "each", "whole"])
def test_records_give_their_url_charset_and_crawl_time(tmp_path, packing):
    records = warc(
        html_record(1),
        (A, page("<p>Опубликовано 2 марта 2021</p>").encode("koi8-r"), "text/html; charset=koi8-r", "200 OK"),
        (A, b"\x89PNG", "image/png", "200 OK"),
        (A, page("<p>Posted 3 hours ago</p>").encode(), "text/html", "200 OK"),
        (A, b"gone", "text/html", "404 Not Found"),
        (A, A.encode(), "text/html", "200 OK"),
        compressed=packing == "each",
    )
    data = gzip.compress(b"".join(records)) if packing == "whole" else b"".join(records)
    expected = ["2021-03-01", "2021-03-02", "2021-03-08", "HTTP 404 Not Found", None]
    assert outcomes(tmp_path, data) == expected
    assert [
        row["error"] or row["original"]["date"] for row in rows(run("trafilatura-dates", "-", stdin=data))
    ] == expected


DAMAGE = {
    "cut": lambda record: record[: len(record) * 2 // 3],
    "bad-start": lambda record: b"junk" + record[4:],
    "bytes-missing": lambda record: record[:-60] + record[-30:],
}


@pytest.mark.parametrize("compressed", [True, False])
@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_record_is_reported_with_its_position(tmp_path, damage, compressed):
    first, second, third = warc(*map(html_record, (1, 2, 3)), compressed=compressed)
    before, error, after = outcomes(tmp_path, first + damage(second) + third)
    assert (before, after) == ("2021-03-01", "2021-03-03")
    assert f"damaged WARC record at byte {len(first)}" in error


def test_a_file_compressed_whole_is_read_up_to_its_cut(tmp_path):
    data = gzip.compress(b"".join(warc(*map(html_record, (1, 2, 3)), compressed=False)), 0)
    *dates, error = outcomes(tmp_path, data[:-300], "crawl.warc.gz")
    assert dates == ["2021-03-01", "2021-03-02"]
    assert "damaged" in error


def test_an_oversized_record_costs_only_itself(tmp_path):
    too_large, after = outcomes(tmp_path, b"".join(warc((A, b" " * 23_000_000, "text/html", "200 OK"), html_record(1))))
    assert ("20 MB" in too_large, after) == (True, "2021-03-01")
