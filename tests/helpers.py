"""Small pages, and the commands as a user runs them."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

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


def program(*names):
    """The path of a program that tests need. Without it they skip, but never in CI."""
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
    return path
