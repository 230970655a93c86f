"""The trafilatura-dates command."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence
from itertools import chain

from .bulk.inputs import read_argument
from .bulk.records import Job, date_item
from .bulk.writers import FORMATS
from .options import check_options
from .version import __version__

_DATE_OPTIONS = (
    "url extensive_search outputformat min_date max_date deferred_url_extractor min_confidence fetched_at language"
).split()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="trafilatura-dates",
        description="Tell when web pages were published and last modified.",
        epilog="Exit status: 0 if every input was read, dated or not; 1 if any was not; 2 for a wrong command.",
        allow_abbrev=False,
    )
    parser.add_argument("inputs", nargs="*", metavar="INPUT", help="an HTML file, a folder, or - for standard input")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    add = parser.add_argument_group("output").add_argument
    add("--format", choices=FORMATS, help="default: table on a terminal, else jsonl")
    add("--explain", action="store_true", help="add the ranked candidates and their reasons")
    add("--text", action="store_true", help="add the main text")
    add = parser.add_argument_group("dates").add_argument
    add("--url", help="the address of a saved page, as evidence")
    add("--fast", "--no-extensive-search", dest="extensive_search", action="store_false", help="leave out free text")
    add("--outputformat", default="%Y-%m-%d", metavar="STRFTIME", help="how to write dates")
    add("--min-date", metavar="DATE", help="the earliest date to accept (default: 1995-01-01)")
    add("--max-date", metavar="DATE", help="the latest date to accept (default: today)")
    add("--url-first", dest="deferred_url_extractor", action="store_false", help="let a date in the URL answer at once")
    add("--min-confidence", type=float, default=0.0, metavar="0..1", help="0.5 asks for no guesses")
    add("--fetched-at", metavar="TIME", help="when the pages were saved, for dates such as '3 hours ago'")
    add("--language", metavar="TAG", help="override the pages' language, as in en-GB")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    args = parser.parse_intermixed_args(argv)
    if not args.inputs:
        parser.error("give at least one INPUT, or - for standard input")
    job = Job({name: getattr(args, name) for name in _DATE_OPTIONS}, args.explain, args.text)
    try:
        check_options(**job.options)
    except ValueError as error:
        parser.error(str(error))
    output = FORMATS[args.format or ("table" if sys.stdout.isatty() else "jsonl")]
    failed = False
    try:
        sys.stdout.buffer.write(output.header(job).encode())
        for item in chain.from_iterable(map(read_argument, args.inputs)):
            record = date_item(item, job)
            failed = failed or bool(record["error"])
            sys.stdout.buffer.write(output.row(record, job).encode("utf-8", "replace"))
            sys.stdout.buffer.flush()
    except BrokenPipeError:
        # Python would flush again at exit, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return int(failed)
