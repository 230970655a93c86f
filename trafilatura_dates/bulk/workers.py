"""The processes that date pages. One that dies costs at most the page that killed it."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
import weakref
from collections.abc import Callable
from concurrent.futures import (
    BrokenExecutor,
    Executor,
    Future,
    InvalidStateError,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

_Result = TypeVar("_Result")


class WorkerDiedError(Exception):
    pass


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle

    def follow_parent() -> None:
        # After kill -9 nobody else would end this process.
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()


def _processes(count: int) -> Executor:
    # Forking is unsafe beside the threads that fetch.
    return ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start_worker)


class Workers:
    def __init__(self, count: int) -> None:
        self._count = count
        self._pool = _processes(count) if count > 1 else ThreadPoolExecutor(1)
        self._second_tries = ThreadPoolExecutor(1)
        self._lock = threading.Lock()

    def submit(self, function: Callable[..., _Result], *args: Any) -> Future[_Result]:
        with self._lock:
            try:
                first = self._pool.submit(function, *args)
            except BrokenExecutor:
                self._pool = _processes(self._count)
                first = self._pool.submit(function, *args)
        outcome: Future[_Result] = Future()

        first.add_done_callback(partial(self._pass_on, outcome, (function, *args)))
        waiting = weakref.ref(first)  # no cycle, so that the page is freed as soon as it is done with
        outcome.add_done_callback(lambda done: done.cancelled() and (attempt := waiting()) and attempt.cancel())
        return outcome

    def warm_up(self, function: Callable[..., object], *args: Any) -> None:
        """Start the processes now, while the first downloads are still on their way."""
        for _ in range(self._count):
            self.submit(function, *args)

    def _pass_on(self, outcome: Future[Any], call: tuple[Any, ...], attempt: Future[Any]) -> None:
        with suppress(InvalidStateError, RuntimeError):  # cancelled, or closed meanwhile
            if attempt.cancelled():
                outcome.cancel()
            elif isinstance(error := attempt.exception(), BrokenExecutor):
                self._second_tries.submit(_alone, *call).add_done_callback(partial(self._pass_on, outcome, call))
            elif error:
                outcome.set_exception(error)
            else:
                outcome.set_result(attempt.result())

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
        self._second_tries.shutdown(cancel_futures=True)


def _alone(function: Callable[..., _Result], *args: Any) -> _Result:
    """A death fails every page in the pool, so each is tried once more in a process of its own."""
    with _processes(1) as pool:
        try:
            return pool.submit(function, *args).result()
        except BrokenExecutor:
            raise WorkerDiedError("the worker process died on this page") from None
