"""Write crawl.jsonl: 200 made-up pages of four sites, each with its URL, its time of saving and its true date."""

import json
import random
from datetime import datetime, timedelta

SAVED = datetime(2024, 6, 4, 9, 30)
TEXT = "<p>The council met to discuss the new bridge, and heard from the people who live beside the river.</p>" * 6


def page(title, head="", above="", below="", foot=""):
    return (
        f'<html lang="en"><head><title>{title}</title>{head}</head><body>{above}'
        f"<article><h1>{title}</h1>{below}{TEXT}</article>{foot}</body></html>"
    )


def news(number, when):
    """Its metadata tells the truth."""
    tag = f'<meta property="article:published_time" content="{when:%Y-%m-%dT%H:%M}+02:00">'
    return f"https://news.example.com/local/{number}", page(f"Bridge story {number}", head=tag)


def forum(number, when):
    """It writes the day first, and does not say so."""
    line = f'<span class="submitted">Submitted by ann on {when:%d/%m/%Y - %H:%M}</span>'
    return f"https://forum.example.org/node/{number}", page(f"Bridge question {number}", below=line)


def town(number, when):
    """Its tag has the time of the visit, and only the foot has the real date."""
    tag = f'<meta property="article:published_time" content="{SAVED:%Y-%m-%dT%H:%M}+02:00">'
    foot = f'<p class="issued">{when:%d %B %Y}</p>'
    return f"https://town.example.net/notices/{number}", page(f"Bridge notice {number}", head=tag, foot=foot)


def library(number, when):
    """The date under its headline is that of the book, and not that of the page."""
    line = f'<p class="date">Published {when - timedelta(days=400 + number * 37 % 900):%d %B %Y}</p>'
    foot = f'<footer><span class="added">{when:%d %B %Y}</span></footer>'
    return f"https://library.example.org/books/{number}", page(f"Bridge book {number}", below=line, foot=foot)


chance = random.Random(1)
with open("crawl.jsonl", "w", encoding="utf-8") as file:
    for site, count in ((news, 100), (forum, 50), (town, 30), (library, 20)):
        ages = sorted((chance.triangular(30, 1300, 300) for _ in range(count)), reverse=True)
        for number, age in enumerate(ages, 101):
            url, html = site(number, when := SAVED - timedelta(days=age))
            row = {"url": url, "html": html, "fetched_at": SAVED.isoformat(), "checked": f"{when:%Y-%m-%d}"}
            print(json.dumps(row), file=file)
