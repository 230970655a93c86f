"""Huge, deep, broken and oddly encoded input."""

import codecs
import gzip

import pytest
from helpers import json_ld, meta, page

from trafilatura_dates import find_date

DAY = "2021-03-17"
BYLINE = "<p>Published March 17, 2021</p>"
LEGACY = {
    "shift_jis": ("公開日：2021年3月17日", "駅前の橋が工事を終えて、再び通れるようになりました。"),
    "euc_jp": ("公開日：2021年3月17日", "駅前の橋が工事を終えて、再び通れるようになりました。"),
    "gbk": ("发布时间：2021年3月17日", "车站前的大桥已经完成维修，今天重新向市民开放。"),
    "big5": ("發布日期：2021年3月17日", "車站前的大橋已經完成維修，今天重新向市民開放。"),
    "euc_kr": ("입력 2021년 3월 17일", "역 앞의 다리가 공사를 마치고 다시 개통되었습니다. "),
    "cp1251": ("Опубликовано 17 марта 2021", "Мост у вокзала снова открыт после долгого ремонта. "),
    "cp1253": ("Δημοσιεύθηκε 17 Μαρτίου 2021", "Η γέφυρα άνοιξε ξανά μετά από μακρά επισκευή. "),
    "cp1252": ("Veröffentlicht am 17. März 2021", "Die Brücke ist wieder für Fußgänger geöffnet. "),
}
HARD = {
    "unclosed-tags": lambda: page(BYLINE, before="<div>" * 3000),
    "deep-with-bad-names": lambda: page(BYLINE, before='<a:b c"d=1 \x01>\x02' * 3000),
    "huge-node": lambda: page(BYLINE, before=f'<img src="data:,{"A" * 11_000_000}">'),
    "many-comments": lambda: page(BYLINE, after='<div class="comment">Kim, 9 May 2021</div>' * 20_000),
    "many-dates-first": lambda: page(BYLINE, before="<ul>" + "<li><a>Old</a> 9 May 2019</li>" * 5000 + "</ul>"),
    "many-metas": lambda: page(head='<meta name="k" content="v">' * 20_000 + meta(DAY)),
    "deep-json": lambda: page(BYLINE, json_ld('{"date":' + "[" * 100_000)),
    "long-integer": lambda: page(head=json_ld(f'{{"id": {"7" * 5000}, "datePublished": "{DAY}"}}')),
    "digits": lambda: page(f"{BYLINE}<pre>{'7' * 300_000}</pre>"),
    "unclosed-quotes": lambda: page(BYLINE, after='<meta a="' * 20_000),
    "nul-and-surrogate": lambda: "\0" + page(BYLINE, before="<p>a\0\ud83d\uffff</p>"),
    "after-the-end": lambda: page() + BYLINE,
    "fragment": lambda: BYLINE,
    "upper-case": lambda: page(head=meta(DAY)).upper(),
    "xml-declaration": lambda: '<?xml version="1.0" encoding="latin-1"?>' + page(BYLINE),
    "utf-16": lambda: page(BYLINE).encode("utf-16"),
    "utf-16-unmarked": lambda: page(BYLINE).encode("utf-16-be"),
    "utf-8-marked": lambda: codecs.BOM_UTF8 + page(BYLINE).encode(),
    "stray-byte-late": lambda: (
        page(BYLINE + "<p>#</p>", '<meta charset="utf-8">', before=f"<p>café{' x' * 20_000}</p>")
        .encode()
        .replace(b"#", b"\xe9")
    ),
    "state-amid-code": lambda: page(
        after=f'<script>{"f(1);" * 40_000} x={{title:"Bridge reopens",publish_time:1615982400}}; {"f(1);" * 40_000}</script>'
    ),
    "gzip-members": lambda: gzip.compress(b"<html><body>") + gzip.compress(BYLINE.encode()),
    "not-a-text-codec": lambda: page(BYLINE, '<meta charset="rot13">').encode() + b"\xff",
}


@pytest.mark.parametrize("build", HARD.values(), ids=HARD)
def test_hard_inputs_are_dated(build):
    assert find_date(build(), min_confidence=0.5) == DAY


@pytest.mark.parametrize("declared", [True, False])
@pytest.mark.parametrize("codec", LEGACY)
def test_legacy_encodings(codec, declared):
    byline, prose = LEGACY[codec]
    document = page(f"<p>{byline}</p>", f'<meta charset="{codec}">' * declared, lang="", prose=f"<p>{prose * 6}</p>")
    assert find_date(document.encode(codec), min_confidence=0.5) == DAY


@pytest.mark.parametrize(
    "document", ["", b"", " \n", "<!-- -->", b"%PDF-1.4\n\xe2\xe3", b"\x1f\x8b\x08junk", "<" * 1000]
)
def test_other_content_gives_an_empty_result(document):
    assert find_date(document) is None


@pytest.mark.parametrize("convert", [str, str.encode, lambda text: gzip.compress(text.encode(), 1)])
def test_input_over_the_limit_is_refused(convert):
    with pytest.raises(ValueError, match="20 MB"):
        find_date(convert(" " * 20_000_001))
