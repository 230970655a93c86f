"""Mutate pages and files of every format, and report crashes and slow inputs.

Usage: python -m benchmarks.fuzz [ROUNDS [TARGET ...]]
"""

import random
import sys
import time

from trafilatura_dates import explain

from .fuzz_files import TARGETS

SEEDS = (
    "March 8th, 2021 at 2:05 p.m. EST",
    "2021-03-08T14:05:09+05:30",
    "Mon Mar 8 14:05:09 PST 2021",
    "令和3年3月8日 午後2時5分 更新",
    "۱۸ اسفند ۱۳۹۹ - 24 رجب 1442",
    "8 มี.ค. 64, 110/03/08, 8.3.21, 11 tháng 8 năm 2018",
    "vor 3 Tagen, yesterday, Dec 30 © 2009-2021",
    '{"@type": "Article", "headline": "A b", "datePublished": ["1615212309"], "x": {"dateModified": "2021-03-08"}}',
)
PIECES = [
    *"0123456789./-:+ ,'\"\\{}[]<>=年月十百元〇٣²\0",
    "&quot;",
    "<b>",
    "2021",
    "9999",
    "\\u0022",
    "<svg>",
    "<!--",
    "<h1>",
]
SLOTS = (
    "<p>{}</p>",
    "<title>{0}</title><h1>{0}</h1>",
    "<meta name=date content='{}'>",
    "<time datetime='{0}' title='{0}' class='{0}'>x</time>",
    "<script type='application/ld+json'>{}</script>",
    "<script>var published='{}'</script>",
    "<link rel=canonical href='https://example.org/{}'>",
)
SLOW = 1.0  # seconds, for at most 200 KB


def mutate(rng):
    text = rng.choice(SEEDS)
    for _ in range(rng.randint(1, 4)):
        start = rng.randrange(len(text) + 1)
        end = start + rng.randint(0, 4)
        text = text[:start] + rng.choice((rng.choice(PIECES), "", rng.choice(SEEDS)[:12])) + text[end:]
    if rng.random() < 0.02:
        start = rng.randrange(len(text) + 1)
        text = text[:start] + (text[start : start + rng.randint(1, 4)] * 15_000) + text[start:]
    return text


def page(rng, text):
    document = f"<html lang={rng.choice(('en', 'de', 'th', 'fa', 'zh-TW'))}>" + rng.choice(SLOTS).format(text())
    return document, lambda document: explain(document, fetched_at="2022-01-01", min_date="0001-01-01")


if __name__ == "__main__":
    rng, findings = random.Random(0), 0
    targets = [target for target in (page, *TARGETS) if target.__name__ in sys.argv[2:] or not sys.argv[2:]]
    for target in targets * int(sys.argv[1] if sys.argv[1:] else 10_000):
        document, read = target(rng, lambda: mutate(rng))
        start = time.process_time()
        try:
            read(document)
            finding = "slow" if time.process_time() - start > SLOW else None
        except Exception as error:
            finding = repr(error)
        if finding:
            findings += 1
            print(target.__name__, finding, ascii(document[:160]), flush=True)
    print(f"{findings} findings")
    sys.exit(bool(findings))
