"""What a worker process runs: it takes calls on its standard input, and answers on its standard output."""

from __future__ import annotations

import faulthandler
import logging
import os
import pickle
import signal
import sys
from contextlib import suppress


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    logging.getLogger("trafilatura").setLevel(logging.CRITICAL)  # it logs each page that has no main text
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
