"""Running mods' code in a process of its own, which may be killed at any time."""

import os
import select
import signal
import subprocess
import sys
from collections.abc import Callable
from multiprocessing import Pipe
from time import monotonic
from typing import Any, Self, TypeVar

from warlog_engine.catalog import UnavailableError
from warlog_events.inputs import ModFailure
from warlog_events.refusal import RefusalError
from warlog_mods.whereabouts import Doing, Whereabouts

T = TypeVar("T")

DEFAULT_LIMIT_S = 10.0
DEFAULT_JOB_LIMIT_S = 120.0
DEFAULT_MEMORY_MIB = 2048

_LOOK_EVERY_MS = 1000
_GRACE_S = 5.0
_STANDARD_ERROR = 2
_ASKED_TO_STOP = (-signal.SIGTERM, -signal.SIGINT, -signal.SIGHUP)


class ModKilledError(Exception):
    """The worker died in a mod's code. Unless it `timed_out`, the mod may be innocent."""

    def __init__(self, failure: ModFailure, timed_out: bool) -> None:
        super().__init__(f"{failure.mod}: {failure.error}")
        self.failure = failure
        self.timed_out = timed_out


class JobError(Exception):
    """The job raised what no job should. The message is the worker's traceback."""


class Worker:
    """Starts its process when needed, and again after a death. For one thread at a time."""

    def __init__(
        self,
        limit_s: float = DEFAULT_LIMIT_S,
        job_limit_s: float = DEFAULT_JOB_LIMIT_S,
        memory_mib: int = DEFAULT_MEMORY_MIB,
    ) -> None:
        """`limit_s` is for each mod, added up over one job."""
        self._limit_s = limit_s
        self._job_limit_s = max(job_limit_s, 2 * limit_s)
        self._memory_bytes = memory_mib * 1024 * 1024
        self._process: _Process | None = None
        self._is_abandoned = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            process.close()

    def abandon(self) -> None:
        """End the job that another thread is running, and refuse any more."""
        self._is_abandoned = True
        if process := self._process:
            process.child.terminate()

    def run(
        self,
        function: Callable[..., T],
        *arguments: Any,
        on_call: Callable[[Any], Any] | None = None,
    ) -> T:
        """Call `function(watch, *arguments)` in the process, with a `WorkerWatch`.

        `on_call` answers `watch.ask`; if it raises, the process is ended. All that passes between
        the two is pickled. A death in a mod's code raises `ModKilledError`, and any other, or one
        that somebody asked for, `UnavailableError`.
        """
        try:
            kind, value = self._converse((function, arguments), on_call)
        except BaseException:
            self.close()
            raise
        match kind:
            case "refused":
                raise RefusalError(*value)
            case "unavailable":
                raise UnavailableError(value)
            case "broke":
                raise JobError(value)
        result: T = value
        return result

    def _converse(self, message: Any, on_call: Callable[[Any], Any] | None) -> tuple[str, Any]:
        if self._is_abandoned:
            raise UnavailableError("the job was abandoned")
        if self._process is None or self._process.child.poll() is not None:
            self.close()
            self._process = _Process(self._limit_s, self._job_limit_s, self._memory_bytes)
        process = self._process
        process.whereabouts.set_job(monotonic() + self._job_limit_s, "")
        while not self._is_abandoned:
            try:
                kind, value = process.exchange(message)
            except (EOFError, OSError):
                raise self._cause_of_death(process) from None
            if kind != "call":
                return kind, value
            assert on_call is not None, "the job asks its parent, so it needs `on_call`"
            message = on_call(value)
        raise UnavailableError("the job was abandoned")

    def _cause_of_death(self, process: "_Process") -> Exception:
        status = process.end()
        doing, mod, hook, file, line = process.whereabouts.place()
        _, slowest = process.whereabouts.job()
        timed_out = status == -signal.SIGALRM or process.was_overdue
        if timed_out and doing == Doing.MOD:
            error = f"it took more than {self._limit_s:g} s, and was stopped"
        elif timed_out:
            error = f"the step took more than {self._job_limit_s:g} s, and was stopped"
            if slowest and slowest != mod:
                mod, hook, file, line = slowest, "", "", 0
        else:
            cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
            error = f"its process ended ({cause})"
        if not mod or status in _ASKED_TO_STOP:
            return UnavailableError(f"a worker was lost: {error}")
        failure = ModFailure(mod, error, hook or None, file or None, line or None, killed=True)
        return ModKilledError(failure, timed_out)


class _Process:
    def __init__(self, *limits: float) -> None:
        self.was_overdue = False
        self.whereabouts = Whereabouts()
        self._pipe, far_end = Pipe()
        self._answered = select.poll()
        self._answered.register(self._pipe, select.POLLIN)
        descriptors = (far_end.fileno(), self.whereabouts.descriptor)
        program = [sys.executable, "-P", "-m", "warlog_mods.worker_process"]
        try:
            self.child = subprocess.Popen(
                [*program, *map(str, (*descriptors, *limits))],
                stdin=subprocess.PIPE,
                # What a Python mod prints must not end up in a command's JSON.
                stdout=_STANDARD_ERROR,
                pass_fds=descriptors,
                env=_environment(),
                # Ctrl-C is for the parent, which then ends its workers.
                start_new_session=True,
            )
        except OSError:
            self.whereabouts.close()
            raise
        finally:
            far_end.close()

    def exchange(self, message: Any) -> Any:
        self._pipe.send(message)
        while not self._answered.poll(_LOOK_EVERY_MS):
            # Only a mod that tampers with the timer, or a stopped process, lasts this long.
            if monotonic() > self.whereabouts.job()[0] + _GRACE_S:
                self.was_overdue = True
                raise EOFError
        return self._pipe.recv()

    def end(self) -> int:
        self.child.kill()
        return self.child.wait()

    def close(self) -> None:
        self.end()
        assert self.child.stdin is not None
        self.child.stdin.close()
        self._pipe.close()
        self.whereabouts.close()


def _environment() -> dict[str, str]:
    kept = {k: v for k, v in os.environ.items() if not k.upper().startswith("WARLOG_")}
    return {**kept, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
