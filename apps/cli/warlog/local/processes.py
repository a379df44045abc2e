"""Child processes that never outlive their parent."""

import ctypes
import os
import secrets
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from warlog.terminal import CommandError

_START_TIMEOUT_S = 60
_STOP_TIMEOUT_S = 8
_PR_SET_PDEATHSIG = 1
_PORTS = range(20_000, 32_000)
"""Below the range from which outgoing connections take theirs, so a restart finds its port free."""

_ports_given: set[int] = set()


class Process:
    def __init__(
        self,
        name: str,
        command: Sequence[str],
        environment: Mapping[str, str],
        log_file: Path,
        port: int | None = None,
    ) -> None:
        self.name = name
        self.log_file = log_file
        self.port = port
        self._command = command
        self._environment = environment
        self._child: subprocess.Popen[bytes] | None = None

    @property
    def is_running(self) -> bool:
        return self._child is not None and self._child.poll() is None

    @property
    def pid(self) -> int | None:
        return None if self._child is None else self._child.pid

    def start(self) -> None:
        with self.log_file.open("ab") as log:
            self._child = subprocess.Popen(
                self._command,
                env=self._environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                # Ctrl-C reaches only the parent, which stops its children in the right order.
                start_new_session=True,
                preexec_fn=_dying_with(os.getpid()),
            )

    def wait_until_listening(self) -> None:
        give_up_s = time.monotonic() + _START_TIMEOUT_S
        while self.port is not None and not is_listening(self.port):
            if not self.is_running or time.monotonic() > give_up_s:
                raise CommandError(f"{self.name} did not start: {self.last_words()}")
            time.sleep(0.05)

    def send(self, number: signal.Signals) -> None:
        if self._child is not None:
            self._child.send_signal(number)

    def kill(self) -> None:
        self.send(signal.SIGKILL)
        self.wait()

    def wait(self) -> None:
        """Kills a process that is slow to stop."""
        if self._child is not None:
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(_STOP_TIMEOUT_S)
            self._child.kill()
            self._child.wait()

    def last_words(self) -> str:
        lines = self.log_file.read_text(errors="replace").strip().splitlines()
        return lines[-1][-500:] if lines else "it printed nothing"


def free_port() -> int:
    while True:
        port = secrets.choice(_PORTS)
        if port not in _ports_given:
            with suppress(OSError), socket.create_server(("127.0.0.1", port)):
                _ports_given.add(port)
                return port


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _dying_with(parent: int) -> Callable[[], None] | None:
    """On Linux, the kernel ends the child even when its parent is killed outright."""
    if sys.platform != "linux":
        return None
    prctl = ctypes.CDLL(None).prctl

    def in_child() -> None:
        prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != parent:
            os._exit(1)

    return in_child
