"""Starting and stopping NATS and the four services as real processes."""

import os
import signal
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from types import FrameType

from warlog.local.data_folder import claimed, ensure_secrets
from warlog.local.nats_server import local_nats
from warlog.local.processes import Process, free_port
from warlog_console import FILES

SERVICES = ("orders", "resolver", "mods", "notifier")

_LISTENERS = ("orders", "notifier")
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_SECRETS_OF = {
    "orders": ("WARLOG_TOKEN_SECRET",),
    "notifier": ("WARLOG_TOKEN_SECRET",),
    "resolver": ("WARLOG_SIGNING_SECRET", "WARLOG_SEALING_SECRET"),
    "mods": (),
}


class Stack:
    def __init__(self, folder: Path, environment: Mapping[str, str]) -> None:
        self.folder = folder
        self.secrets = ensure_secrets(folder)
        self.processes: dict[str, Process] = {}
        self._environment = {
            k: v for k, v in environment.items() if k.removesuffix("_FILE") not in self.secrets
        }
        # Four services cannot share one port.
        self._environment.pop("WARLOG_MONITOR_PORT", None)
        self.nats_url = environment.get("WARLOG_NATS_URL", "")

    def start(self) -> None:
        if not self.nats_url:
            nats, self.nats_url = local_nats(self.folder)
            self._launch(nats).wait_until_listening()
        for process in [self.add(service) for service in SERVICES]:
            process.wait_until_listening()

    def add(self, service: str, name: str | None = None, **variables: str) -> Process:
        """Start one replica of a service, without waiting for it."""
        name = name or service
        port = free_port() if service in _LISTENERS else None
        environment = {
            "WARLOG_LOCAL_MODE": "true",
            "WARLOG_SELF_INIT": "true",
            **self._environment,
            **{secret: self.secrets[secret] for secret in _SECRETS_OF[service]},
            "WARLOG_NATS_URL": self.nats_url,
            "WARLOG_CONSOLE_DIR": self._environment.get("WARLOG_CONSOLE_DIR", str(FILES)),
            **({"WARLOG_HOST": "127.0.0.1", "WARLOG_PORT": str(port)} if port else {}),
            **variables,
        }
        if service not in _LISTENERS:
            environment.pop("WARLOG_ACCOUNT_SECRET", None)
        command = [sys.executable, "-P", "-m", "warlog", "serve", service]
        log_file = self.folder / "logs" / f"{name}.log"
        return self._launch(Process(name, command, environment, log_file, port))

    def port(self, name: str) -> int:
        port = self.processes[name].port
        assert port is not None, f"{name} does not listen"
        return port

    def stop(self) -> None:
        """NATS goes last, so that the services can take their leave."""
        services = [process for name, process in self.processes.items() if name != "nats"]
        for group in (services, self.processes.values()):
            for process in group:
                process.send(signal.SIGTERM)
            for process in group:
                process.wait()

    def _launch(self, process: Process) -> Process:
        self.processes[process.name] = process
        process.start()
        return process


@contextmanager
def running_stack(
    folder: Path, local_mode: bool = True, environment: Mapping[str, str] = os.environ
) -> Iterator[Stack]:
    """For a command: each signal that asks it to stop does what Ctrl-C does."""
    with claimed(folder):
        stack = Stack(folder.resolve(), {**environment, "WARLOG_LOCAL_MODE": str(local_mode)})
        before = {number: signal.getsignal(number) for number in _STOP_SIGNALS}
        for number in _STOP_SIGNALS:
            if number != signal.SIGHUP or before[number] != signal.SIG_IGN:
                is_ctrl_c = number == signal.SIGINT
                signal.signal(number, signal.default_int_handler if is_ctrl_c else _like_ctrl_c)
        try:
            stack.start()
            yield stack
        finally:
            for number in _STOP_SIGNALS:
                signal.signal(number, signal.SIG_IGN)
            stack.stop()
            for number, handler in before.items():
                signal.signal(number, handler)


def _like_ctrl_c(_number: int, _frame: FrameType | None) -> None:
    signal.raise_signal(signal.SIGINT)
