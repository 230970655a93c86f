"""What a worker process runs: it takes calls on its standard input, and answers on its standard output."""

from __future__ import annotations

import faulthandler
import logging
import os
import pickle
import signal
import sys
import warnings
from contextlib import suppress


def quieten_libraries() -> None:
    """For the processes that are ours. trafilatura logs each page with no main text, and tries for SOCKS on import."""
    logging.getLogger("trafilatura").setLevel(logging.CRITICAL)
    warnings.filterwarnings("ignore", "SOCKS support")


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows has no sessions to keep Ctrl-C away
    quieten_libraries()
    with os.fdopen(os.dup(1), "wb") as answers, open(os.devnull, "w") as nowhere:
        os.dup2(2, 1)  # whatever a library prints must not get among the answers
        while True:
            function, arguments, seconds = pickle.load(sys.stdin.buffer)
            # Unlike a signal handler or a thread of ours, this also ends a process that hangs inside a C library.
            faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
            try:
                answer = pickle.dumps((function(*arguments), None))
            except Exception as error:
                answer = pickle.dumps((None, error))
            faulthandler.cancel_dump_traceback_later()
            answers.write(answer)
            answers.flush()


def main() -> None:
    with suppress(EOFError, pickle.UnpicklingError, BrokenPipeError):  # the parent has closed the pipe, or was killed
        serve()
