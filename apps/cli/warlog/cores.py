"""Spreading a command's work over the machine's cores."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from warlog.terminal import CommandError

T = TypeVar("T")
R = TypeVar("R")


def on_all_cores(work: Callable[[T], R], items: Sequence[T], most: int | None) -> Iterator[R]:
    """The results in the order of the items. The work, the items and the results are pickled."""
    processes = min(most or _cores(), len(items))
    if processes <= 1:
        yield from map(work, items)
        return
    pool = ProcessPoolExecutor(processes, initializer=_end_with_parent)
    try:
        yield from pool.map(work, items)
    except BrokenProcessPool:
        cause = "a process ended before its work did; if memory ran out, pass fewer --jobs"
        raise CommandError(cause) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _end_with_parent() -> None:
    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    # Ctrl-C reaches the whole group, and each process would print a traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=wait, daemon=True).start()
