"""The run's processes. They are forked, so that a restart does not import everything again."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path

from warlog.local.processes import _dying_with

FORKING = multiprocessing.get_context("fork")

_STOP_LIMIT_S = 60


class Child:
    def __init__(self, name: str, run: Callable[[], object], logs: Path) -> None:
        self.name = name
        self.log_file = logs / f"{name}.log"
        self._run = run
        self._process: multiprocessing.process.BaseProcess | None = None

    @property
    def is_running(self) -> bool:
        return self._process is not None and self._process.is_alive()

    @property
    def has_died(self) -> bool:
        """It has ended, and not at our hands."""
        return self._process is not None and not self._process.is_alive()

    def start(self) -> None:
        sys.stdout.flush()
        self._process = FORKING.Process(target=self._in_child, args=(os.getpid(),))
        self._process.start()

    def send(self, number: signal.Signals) -> None:
        if self._process is not None and self._process.is_alive():
            assert self._process.pid is not None
            os.kill(self._process.pid, number)

    def reap(self) -> int | None:
        """Waits for its exit code. One that is slow to end is killed."""
        if (process := self._process) is None:
            return None
        process.join(_STOP_LIMIT_S)
        process.kill()
        process.join()
        self._process = None
        return process.exitcode

    def last_words(self) -> str:
        lines = self.log_file.read_text(errors="replace").strip().splitlines()
        return lines[-1][-500:] if lines else "it printed nothing"

    def _in_child(self, parent: int) -> None:
        os.setsid()
        if die_with_parent := _dying_with(parent):
            die_with_parent()
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        log = os.open(self.log_file, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o644)
        for descriptor in (1, 2):
            os.dup2(log, descriptor)
        self._run()
