"""The flags for fetching and caching, which the command and the web app share."""

from __future__ import annotations

import argparse
import os
from dataclasses import fields
from typing import Any

from .settings import Settings


def add_run_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("fetching and caching").add_argument
    add("--workers", type=int, metavar="N", help="processes that date pages (default: one a core)")
    add("--concurrency", type=int, metavar="N", help=f"downloads at once (default: {Settings.concurrency})")
    add("--per-host", type=int, metavar="N", help=f"downloads at once from one host (default: {Settings.per_host})")
    add("--timeout", type=float, metavar="SECONDS", help=f"for one URL in all (default: {Settings.timeout:g})")
    add("--document-timeout", type=float, metavar="SECONDS", help="for reading one document (default: 30)")
    add("--retries", type=int, metavar="N", help=f"after a passing failure (default: {Settings.retries})")
    add("--user-agent", metavar="TEXT", help=f"default: {Settings.user_agent}")
    add("--ignore-robots", dest="robots", action="store_false", help="do not ask robots.txt")
    add("--allow-private", action="store_true", help="also fetch from private and loopback addresses")
    add("--cache", metavar="PATH|redis://...", help="default: REDIS_URL, else a file in the user's cache folder")
    add("--no-cache", action="store_true", help="as CACHE_DISABLED=1")
    add("--cache-ttl", type=float, metavar="SECONDS", help="how long an entry lives (default: 30 days)")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def settings_from(args: argparse.Namespace, **defaults: Any) -> Settings:
    given = {field.name: value for field in fields(Settings) if (value := getattr(args, field.name)) is not None}
    if args.no_cache:
        given["cache"] = False
    return Settings(**(defaults | given))
