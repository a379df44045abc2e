"""Running `warlog` in a real process, forked from one that has its modules imported already.

Importing takes a service longer than most tests last, and the tests start hundreds of them.
"""

import gc
import multiprocessing
import os
import runpy
import signal
import subprocess
import sys
import time
import traceback
from functools import partial
from importlib import _bootstrap
from itertools import pairwise

from warlog.local.processes import Process, _dying_with
from warlog.local.stack import Stack

_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(["tests.preloaded", "tests.warm"])

_WORKER = [sys.executable, "-P", "-m", "warlog_mods.worker_process"]


def _run(arguments, environment, output, errors):
    from warlog.main import main

    os.setsid()
    if die_with_parent := _dying_with(os.getppid()):
        die_with_parent()
    for descriptor, path in enumerate((os.devnull, output, errors)):
        os.dup2(os.open(path, os.O_RDWR | os.O_APPEND | os.O_CREAT), descriptor)
    _adopt(environment)
    sys.argv = ["warlog", *arguments]
    subprocess.Popen = _ForkingWorkers
    main()


def _adopt(environment):
    os.environ.clear()
    os.environ.update(environment)
    time.tzset()
    sys.path[:0] = filter(None, environment.get("PYTHONPATH", "").split(os.pathsep))


class _ForkingWorkers(subprocess.Popen):
    """A mod worker runs in the fork that would have started a new Python for it."""

    def __init__(self, command, *more, **options):
        from tests.preloaded import PROPERTY_LOCKS

        if list(command[: len(_WORKER)]) == _WORKER:
            arguments = command[len(_WORKER) :]
            options["preexec_fn"] = partial(_be_worker, arguments, options, PROPERTY_LOCKS)
        super().__init__(command, *more, **options)


def _be_worker(arguments, options, locks):
    # What another thread held at the fork stays locked. Returning starts a new Python after all.
    if _bootstrap._module_locks or not all(lock.acquire(blocking=False) for lock in locks):
        return
    try:
        # The parent's objects must not be collected, or they would close descriptors again.
        gc.freeze()
        gc.enable()
        signal.set_wakeup_fd(-1)
        kept = [2, *sorted(options["pass_fds"]), os.sysconf("SC_OPEN_MAX")]
        for lower, upper in pairwise(kept):
            os.closerange(lower + 1, upper)
        _adopt(options["env"])
        sys.argv = ["worker", *arguments]
        del sys.modules[_WORKER[-1]]
        runpy.run_module(_WORKER[-1], run_name="__main__")
        os._exit(0)
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(1)


class Forked:
    """As much of `Popen` as the local stack uses."""

    def __init__(self, arguments, environment, output, errors):
        given = ([*map(str, arguments)], dict(environment), output, errors)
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
