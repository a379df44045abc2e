"""Running `warlog` in a real process, forked from one that has its modules imported already.

Importing takes a service longer than most tests last, and the tests start hundreds of them.
"""

import multiprocessing
import os
import signal
import subprocess

from warlog.local.processes import Process, _dying_with
from warlog.local.stack import Stack

_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(["tests.forking", "tests.warm"])


def _run(arguments, environment, output, errors, cwd):
    from tests.forking import adopt, run_warlog

    os.setsid()
    if die_with_parent := _dying_with(os.getppid()):
        die_with_parent()
    for descriptor, path in enumerate((os.devnull, output, errors)):
        os.dup2(os.open(path, os.O_RDWR | os.O_APPEND | os.O_CREAT), descriptor)
    os.chdir(cwd)
    adopt(environment)
    run_warlog(arguments)


class Forked:
    """As much of `Popen` as the local stack uses."""

    def __init__(self, arguments, environment, output, errors, cwd=None):
        given = ([*map(str, arguments)], dict(environment), output, errors, cwd or ".")
        self._process = _context.Process(target=_run, args=given)
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("warlog", timeout)
        return self.poll()


class _WarmService(Process):
    def start(self):
        arguments = self._command[self._command.index("serve") :]
        self.log_file.touch()
        self._child = Forked(arguments, self._environment, self.log_file, self.log_file)


class WarmStack(Stack):
    def __init__(self, folder, environment, durable=True):
        """Unless it is `durable`, NATS does not wait for the disk."""
        super().__init__(folder, environment)
        self._is_durable = durable

    def _launch(self, process):
        if process.name == "nats" and not self._is_durable:
            config = self.folder / "nats.conf"
            config.write_text(config.read_text().replace("interval: always", "interval: 2m"))
        if "serve" in process._command:
            parts = process._command, process._environment, process.log_file, process.port
            process = _WarmService(process.name, *parts)
        return super()._launch(process)
