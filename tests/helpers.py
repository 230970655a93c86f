"""Small pages, and the commands as a user runs them."""

import gzip
import io
import json
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from uuid import UUID

import pytest

ROOT = Path(__file__).parents[1]
PROSE = "<p>The council met to discuss the new bridge and heard from local residents.</p>" * 8
# htmldate reads this day first, as 3 August.
MISREAD = '<p class="byline">Published 03/08/2021</p>'


def page(body="", head="", *, lang="en-US", before="", after="", prose=PROSE):
    language = f' lang="{lang}"' if lang else ""
    return (
        f"<!DOCTYPE html><html{language}><head><title>Bridge reopens</title>{head}</head><body>{before}"
        f"<article><h1>Bridge reopens</h1>{body}{prose}</article>{after}</body></html>"
    )


def meta(content, key="article:published_time"):
    return f'<meta property="{key}" content="{content}">'


def json_ld(text):
    return f'<script type="application/ld+json">{text}</script>'


def environment(**extra):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return {**os.environ, "PATH": path, **extra}


def run(*command, stdin=b"", cwd=None, **env):
    """Return the finished process, with its output as text."""
    done = subprocess.run(
        list(map(str, command)), input=stdin, capture_output=True, cwd=cwd, env=environment(**env), timeout=240
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


def python(code, **options):
    done = run(sys.executable, "-c", code, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def missing(name):
    """Tests may skip for what is not installed, but never in CI."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or missing(names[0])


def needs_module(name):
    return find_spec(name) or missing(name)


def rows(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def gzipped(data, level=9):
    """With no time in the header, as what damaged data unpacks to would otherwise change with the clock."""
    return gzip.compress(data, level, mtime=0)


def warc(*records, compressed=True):
    """Return each (url, body, content type, status line) as the bytes of one record, crawled on 9 March 2021."""
    from warcio import StatusAndHeaders, WARCWriter

    written = []
    for url, body, content_type, status in records:
        writer = WARCWriter(output := io.BytesIO(), gzip=compressed)
        headers = StatusAndHeaders(status, [("Content-Type", content_type)], protocol="HTTP/1.1")
        crawl = {"WARC-Date": "2021-03-09T01:00:00Z", "WARC-Record-ID": f"<urn:uuid:{UUID(int=len(written))}>"}
        payload = io.BytesIO(body)
        writer.write_record(
            writer.create_warc_record(
                url, "response", payload, len(body), http_headers=headers, warc_headers_dict=crawl
            )
        )
        written.append(output.getvalue())
    return written
