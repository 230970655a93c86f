"""Users' labels, as people and spreadsheets write them."""

from datetime import date, datetime

import pytest

from trafilatura_dates import DatePrecision, DateProvenance
from trafilatura_dates.sites.labels import LabelError, Labels, is_right, label_text

ANSWER = DateProvenance("2021-03-08", value=datetime(2021, 3, 8), precision=DatePrecision.DAY, firm=True)


def read(cell, *others):
    labels = Labels()
    for each in (cell, *others):
        labels.see(label_text(each))
    return labels.read(label_text(cell))


@pytest.mark.parametrize(
    "cell",
    [
        *("2021-03-08", " 2021/3/8 ", "2021-03-08T23:00:00Z", "20210308", "8 March 2021", "Mar 8, 2021", "8-Mar-21"),
        *("8. März 2021", "08.03.2021", "2021年3月8日", "Mon, 08 Mar 2021 10:00:00 GMT", "'2021-03-08", "44263"),
        *("2021-03", "March 2021", "2021", b"2021-03-08"),
        *(date(2021, 3, 8), datetime(2021, 3, 8, 12), 44263, 44263.5, 20210308, 2021.0, 1615200000),
    ],
)
def test_any_usual_spelling_is_read(cell):
    assert is_right(ANSWER, read(cell))


@pytest.mark.parametrize(("cell", "other"), [("03/08/2021", "03/25/2021"), ("8/3/21", "25/3/21")])
def test_the_other_labels_settle_the_order(cell, other):
    assert is_right(ANSWER, read(cell, other))


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["03/08/2021", "04/08/2021"], "no other label settles"),
        (["03/08/2021", "03/25/2021", "25/03/2021"], "both ways"),
        (["last spring"], "no date"),
    ],
)
def test_an_unclear_label_is_not_scored(cells, message):
    with pytest.raises(LabelError, match=message):
        read(*cells)


@pytest.mark.parametrize("cell", [None, "", " ", "n/a", "?", float("nan")])
def test_an_empty_cell_is_no_label(cell):
    assert label_text(cell) == ""


@pytest.mark.parametrize(
    ("value", "precision", "firm", "label", "expected"),
    [
        (datetime(2021, 3, 9), DatePrecision.DAY, True, "2021-03-08", False),
        (datetime(2021, 1, 1), DatePrecision.YEAR, False, "2021-03-08", False),
        (datetime(2021, 3, 1), DatePrecision.MONTH, True, "2021-03-08", True),
        (datetime.fromisoformat("2021-03-09T00:30+01:00"), DatePrecision.TIME, True, "2021-03-08T23:30Z", True),
        (None, None, False, "2021-03-08", False),
        (None, None, False, "None", True),
        (datetime(2021, 3, 9), DatePrecision.DAY, False, "undated", True),
        (datetime(2021, 3, 9), DatePrecision.DAY, True, "undated", False),
    ],
)
def test_what_counts_as_right(value, precision, firm, label, expected):
    assert is_right(DateProvenance(value=value, precision=precision, firm=firm), read(label)) is expected
