"""The trafilatura-dates command."""

from __future__ import annotations

import argparse
import logging
import os
import signal
import sqlite3
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import chain
from typing import Any

from .bulk.flags import add_run_flags, cores, settings_from
from .bulk.inputs.arguments import read_argument, read_url_list
from .bulk.inputs.files import ARCHIVE_NAME
from .bulk.outputs.escaping import printable
from .bulk.outputs.formats import FORMATS
from .bulk.outputs.result_files import Output, ResumedFile, new_file
from .bulk.records import Item, Job, Record, Skip
from .bulk.runner import Runner
from .bulk.tally import Tally
from .extras import MissingExtraError
from .options import check_options
from .version import __version__

_FEW_INPUTS = 20  # are done sooner than workers start
_INTERRUPTED = 130
_DATE_OPTIONS = (
    "url extensive_search outputformat min_date max_date deferred_url_extractor min_confidence fetched_at language"
).split()
_TURNED_OFF_BY = {"extensive_search": "--fast", "deferred_url_extractor": "--url-first"}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="trafilatura-dates",
        description="Tell when web pages were published and last modified.",
        epilog="Exit status: 0 if every input was read, dated or not; 1 if any was not; 2 for a wrong command.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "inputs", nargs="*", metavar="INPUT", help="a page, an archive, a folder, a URL, or - for standard input"
    )
    parser.add_argument("-i", "--input-file", action="append", default=[], metavar="FILE", help="a list or CSV of URLs")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    add = parser.add_argument_group("output").add_argument
    add("--format", choices=FORMATS, help="default: table on a terminal, csv for -o *.csv, else jsonl")
    add("-o", "--output", metavar="FILE", help="write the rows here")
    add("--resume", action="store_true", help="continue the -o file of a run that was stopped")
    add("--retry-failed", action="store_true", help="with --resume: do the error rows again")
    add("--overwrite", action="store_true", help="replace the -o file")
    add("-q", "--quiet", action="store_true", help="no progress bar and no summary")
    add("--explain", action="store_true", help="add the reasons in words and, in files, the ranked candidates")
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
    add_run_flags(parser)
    return parser


def _check(args: argparse.Namespace) -> None:
    if not (args.inputs or args.input_file):
        raise ValueError("give at least one INPUT, - for standard input, or -i FILE")
    if (args.resume or args.overwrite) and not args.output:
        raise ValueError("--resume and --overwrite need -o FILE")
    if args.retry_failed and not args.resume:
        raise ValueError("--retry-failed needs --resume and -o FILE")
    if args.resume and (args.overwrite or args.format == "table"):
        raise ValueError("--resume goes with neither --overwrite nor --format table")
    if args.output and os.path.realpath(args.output) in map(os.path.realpath, (*args.inputs, *args.input_file)):
        raise ValueError(f"{args.output} is an input too")


def _format_name(args: argparse.Namespace) -> str:
    if args.output:
        return str(args.format or ("csv" if args.output.lower().endswith(".csv") else "jsonl"))
    return str(args.format or ("table" if sys.stdout.isatty() else "jsonl"))


def _is_small(args: argparse.Namespace) -> bool:
    many = (os.path.isdir(name) or ARCHIVE_NAME.search(name) for name in args.inputs)
    return not args.input_file and len(args.inputs) <= _FEW_INPUTS and not any(many)


def _items(args: argparse.Namespace) -> Iterator[Item | Skip]:
    return chain.from_iterable(chain(map(read_argument, args.inputs), map(read_url_list, args.input_file)))


def _row_flags(args: argparse.Namespace) -> dict[str, Any]:
    """The flags that decide what a row holds."""
    names = [name for name in (*_DATE_OPTIONS, "explain", "text") if name not in _TURNED_OFF_BY]
    flags = {f"--{name.replace('_', '-')}": getattr(args, name) for name in names}
    flags |= {flag: not getattr(args, name) for name, flag in _TURNED_OFF_BY.items()}
    return flags | {"--format": _format_name(args)}


def _open_output(stack: ExitStack, args: argparse.Namespace, job: Job, tally: Tally) -> Output:
    layout = FORMATS[_format_name(args)](job)
    if args.resume:
        return ResumedFile(stack, args.output, layout, _row_flags(args), args.retry_failed, tally)
    if args.output:
        return new_file(stack, args.output, layout, _row_flags(args), args.overwrite)
    return Output(sys.stdout.buffer, layout)


def _with_progress(records: Iterator[Record], output: Output, quiet: bool) -> Iterator[Record]:
    # Rows on the same terminal show progress well enough, and would tear the bar.
    if quiet or output.file.isatty() or not sys.stderr.isatty():
        return records
    from tqdm import tqdm  # here, since every worker process imports this module

    return iter(tqdm(records, unit=" pages", leave=False))


def _run(args: argparse.Namespace, tally: Tally) -> None:
    job = Job({name: getattr(args, name) for name in _DATE_OPTIONS}, args.explain, args.text)
    check_options(**job.options)
    settings = settings_from(args, workers=1 if _is_small(args) else cores())
    with ExitStack() as stack:
        runner = stack.enter_context(Runner(job, settings))
        if args.input_file:
            runner.start_fetching()  # so that a missing extra or a bad cache leaves no file behind
        output = _open_output(stack, args, job, tally)
        output.begin()
        records = runner.run(output.remaining(tally.without_skips(_items(args))), output.run)
        for record in _with_progress(records, output, args.quiet):
            output.write(record)
            tally.count(record)
        output.finish([*args.inputs, *args.input_file])


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_intermixed_args(argv)
    logging.basicConfig(format="trafilatura-dates: warning: %(message)s")
    logging.getLogger("trafilatura").setLevel(logging.CRITICAL)  # it logs each page that has no main text
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    tally, start = Tally(), time.monotonic()
    try:
        _check(args)
        _run(args, tally)
        status = int(bool(tally.failed or tally.failed_earlier))
    except KeyboardInterrupt:
        print("Stopped." + " Run the same command with --resume to continue." * bool(args.output), file=sys.stderr)
        status = _INTERRUPTED
    except BrokenPipeError:
        # Python would flush again at exit, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return int(bool(tally.failed))
    except (ValueError, OSError, sqlite3.Error, MissingExtraError) as error:
        print(f"trafilatura-dates: error: {printable(str(error))}", file=sys.stderr)
        return 2
    if not args.quiet:
        print(f"{tally.outcomes()}, in {time.monotonic() - start:.1f} s", file=sys.stderr)
        if tally.skipped:
            print(printable(tally.skips()), file=sys.stderr)
    return status
