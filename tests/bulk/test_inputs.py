"""URL lists and WARC files."""

import gzip
import io

import pytest
from helpers import page, rows, run, warc

from trafilatura_dates.bulk import date_many
from trafilatura_dates.bulk.inputs.url_lists import read_list, url_item

A, B = "https://example.org/a", "https://example.org/b,1;é"
LISTS = {
    "plain": f"{A}\n{B}",
    "untidy": f"# my list\r\n\r\n  {A}  # first\r\n\xa0<{B}>\t\r\n",
    "old-mac": f"{A}\r{B}\r",
    "no-scheme": f"{A[8:]}\n{B[6:]}\n",
    "one-column": f'URL\n{A}\n"{B}"\n',
    "commas": f'id,url,note\n1,{A},"two\nlines"\n,,\n2,"{B}",\n',
    "semicolons-under-a-title": f'Crawl of March;;\n\nSite;Page URL;Note\nexample.org;{A};x\nexample.org;"{B}";y\n',
    "tabs": f"link\tnote\n{A}\tx\n{B}\ty\n",
    "bars": f"note | address\nx | {A}\ny | {B}\n",
    "unknown-heading": f'Seite,Titel\n{A},x\n"{B}",y\n',
    "no-heading": f"1\t{A}\n2\t{B}\n",
    "numbered-by-hash": f'#,url\n1,{A}\n2,"{B}"\n',
    "excel-hint": f'sep=;\nurl;note\n{A};x\n"{B}";y\n',
}


def read(data):
    return list(read_list(io.BufferedReader(io.BytesIO(data)), "list"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("text", LISTS.values(), ids=LISTS)
def test_lists_as_people_save_them(text, encoding):
    assert [item.url or item.error for item in read(text.encode(encoding))] == [A, B]


def test_commas_in_every_url_make_no_table():
    urls = ["https://example.org/0,1518,1.html", "https://example.org/0,1518,2.html"]
    assert [item.url for item in read("\n".join(urls).encode())] == urls


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (f"{A}\nsome words\n{A}", "line 2: not a URL"),
        (f"{A}\nfile:///notes.html\n{A}", "line 2: only http"),
        (f"{A}\nhttp://[::1\n{A}", "line 2: not a URL"),
        (f"id,url\n1,{A}\n2,\n3,{A}", "line 3: no URL"),
    ],
)
def test_a_bad_line_is_reported_with_its_position(text, problem):
    first, bad, last = read(text.encode())
    assert (first.url, last.url) == (A, A)
    assert problem in bad.error


def test_an_unclosed_quote_hides_no_row():
    items = read(f'url,note\n{A},"open\n{A}/2,x\n{A}/3,y\n'.encode())
    assert [item.url for item in items] == [A, f"{A}/2", f"{A}/3"]


@pytest.mark.parametrize(
    ("text", "url"), [("example.org", "https://example.org"), ("localhost:8000/a", "http://localhost:8000/a")]
)
def test_the_scheme_is_guessed(text, url):
    assert url_item(text).url == url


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
