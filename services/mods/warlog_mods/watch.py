"""The `Watch` inside a worker process, which ends the process when a mod's time is up."""

import signal
from collections.abc import Callable
from contextlib import AbstractContextManager
from time import monotonic
from typing import Any

from warlog_engine.scripting import ScriptError, Watch
from warlog_mods.whereabouts import Doing, Whereabouts

_AT_ONCE_S = 1e-6
"""A timer set to 0 would be switched off."""


class WorkerWatch(Watch):
    """The timer's signal keeps its default action, so it works inside C and without a parent."""

    def __init__(
        self,
        whereabouts: Whereabouts,
        limit_s: float,
        job_limit_s: float,
        ask: Callable[[Any], Any],
    ) -> None:
        self.observer = Watch()
        """A job may put a watch of its own here, to be told of `called`, `printed` and `failed`."""
        self._whereabouts = whereabouts
        self._limit_s = limit_s
        self._job_limit_s = job_limit_s
        self._ask = ask
        self._running: list[_Timing] = []
        self._doing = Doing.OWN_WORK
        self._spent_s: dict[str, float] = {}
        self._slowest = ""
        self._job_ends_s = self._since_s = 0.0

    def reset(self) -> None:
        """Give the job, and each mod, its whole time again."""
        self._job_ends_s = monotonic() + self._job_limit_s
        self.reset_mods()

    def reset_mods(self) -> None:
        """Give each mod its whole time again, within what is left of the job's."""
        self._spent_s.clear()
        self._slowest = ""
        self._whereabouts.set_job(self._job_ends_s, self._slowest)
        self._start_clock(monotonic())

    def ask(self, request: Any) -> Any:
        """What the parent's `on_call` returns. Nobody is charged for the wait."""
        asked_s = self._stop_clock()
        self.stand_down()
        try:
            return self._ask(request)
        finally:
            now_s = monotonic()
            self._job_ends_s += now_s - asked_s
            self._whereabouts.set_job(self._job_ends_s, self._slowest)
            self._start_clock(now_s)

    def stand_down(self) -> None:
        signal.setitimer(signal.ITIMER_REAL, 0)
        self._whereabouts.set_place(Doing.OWN_WORK)

    def timing(self, mod: str, hook: str) -> AbstractContextManager[None]:
        return _Timing(self, mod, hook)

    def called(self, hook: str, file: str) -> None:
        if self._running:
            timing = self._running[-1]
            timing.hook, timing.file = hook, file
            self._whereabouts.set_place(self._doing, timing.mod, hook, file)
        self.observer.called(hook, file)

    def lingers_at(self, file: str | None, line: int | None) -> None:
        if self._running:
            timing = self._running[-1]
            place = (timing.mod, timing.hook, file or timing.file, line or 0)
            self._whereabouts.set_place(self._doing, *place)

    def printed(self, text: str) -> None:
        self.observer.printed(text)

    def failed(self, error: ScriptError) -> None:
        self.observer.failed(error)

    def enter(self, timing: "_Timing") -> None:
        now_s = self._stop_clock()
        self._running.append(timing)
        self._start_clock(now_s)

    def leave(self) -> None:
        now_s = self._stop_clock()
        self._running.pop()
        self._start_clock(now_s)

    def _stop_clock(self) -> float:
        now_s = monotonic()
        if self._running:
            mod, spent_s = self._running[-1].mod, self._spent_s
            spent_s[mod] = spent_s.get(mod, 0.0) + now_s - self._since_s
            if mod != self._slowest and spent_s[mod] >= spent_s.get(self._slowest, 0.0):
                self._slowest = mod
                self._whereabouts.set_job(self._job_ends_s, mod)
        return now_s

    def _start_clock(self, now_s: float) -> None:
        self._since_s = now_s
        left_s = self._job_ends_s - now_s
        if self._running:
            timing = self._running[-1]
            own_left_s = self._limit_s - self._spent_s.get(timing.mod, 0.0)
            self._doing = Doing.MOD if own_left_s <= left_s else Doing.MOD_LATE_IN_JOB
            left_s = min(left_s, own_left_s)
            self._whereabouts.set_place(self._doing, timing.mod, timing.hook, timing.file)
        else:
            self._whereabouts.set_place(Doing.OWN_WORK)
        signal.setitimer(signal.ITIMER_REAL, max(left_s, _AT_ONCE_S))


class _Timing(AbstractContextManager[None]):
    def __init__(self, watch: WorkerWatch, mod: str, hook: str) -> None:
        self._watch = watch
        self.mod = mod
        self.hook = hook
        self.file = ""

    def __enter__(self) -> None:
        self._watch.enter(self)

    def __exit__(self, *_: object) -> None:
        self._watch.leave()
