"""The main program of a worker process: it does its parent's jobs, one at a time."""

import fcntl
import gc
import os
import pickle
import resource
import signal
import sys
import traceback
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import Any

from warlog_engine.catalog import UnavailableError
from warlog_engine.scripting import Watch
from warlog_events.refusal import RefusalError
from warlog_mods.watch import WorkerWatch
from warlog_mods.whereabouts import Whereabouts

_LIFELINE = 0
"""Standard input, to which the parent never writes."""
_OBJECTS_BETWEEN_COLLECTIONS = 20_000
"""More than a usual step makes, nearly all of which go without the collector."""


def main(pipe_descriptor: str, memory_descriptor: str, limits: list[str]) -> None:
    limit_s, job_limit_s, memory_bytes = map(float, limits)
    _confine(int(memory_bytes))
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    pipe = Connection(int(pipe_descriptor))
    whereabouts = Whereabouts(int(memory_descriptor))
    # One for all jobs, since what a job leaves warm may keep it.
    watch = WorkerWatch(whereabouts, limit_s, job_limit_s, partial(_ask, pipe))
    with suppress(EOFError, OSError):
        while True:
            job = pipe.recv_bytes()
            watch.observer = Watch()
            watch.reset()
            answer = _answer(watch, job)
            watch.stand_down()
            pipe.send_bytes(answer)


def _answer(watch: WorkerWatch, job: bytes) -> bytes:
    try:
        function, arguments = pickle.loads(job)
        return pickle.dumps(("done", function(watch, *arguments)))
    except RefusalError as refusal:
        return pickle.dumps(("refused", (refusal.code, refusal.detail, refusal.faults)))
    except UnavailableError as error:
        return pickle.dumps(("unavailable", str(error)))
    except Exception:
        return pickle.dumps(("broke", traceback.format_exc()))


def _ask(pipe: Connection, request: Any) -> Any:
    try:
        pipe.send(("call", request))
        return pipe.recv()
    except (EOFError, OSError):
        # The parent has gone. An exception could be taken for the mod's, or be caught by it.
        os._exit(0)


def _confine(memory_bytes: int) -> None:
    fatal = (signal.SIGALRM, signal.SIGIO, signal.SIGINT, signal.SIGTERM)
    for number in fatal:
        signal.signal(number, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, fatal)
    # On Linux, the closing of the parent's end now kills this process, whatever it is doing.
    with suppress(OSError):
        fcntl.fcntl(_LIFELINE, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(_LIFELINE, fcntl.F_SETFL, os.O_ASYNC)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # This fails where a lower limit is in force already, and on macOS.
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_AS, (memory_bytes, memory_bytes))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], sys.argv[3:])
