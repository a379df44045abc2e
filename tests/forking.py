"""Lets a process that has the modules imported fork its children, in place of new Pythons.

`python -m tests.forking up` is `warlog up`, with its services started in this way.
"""

import gc
import os
import runpy
import signal
import subprocess
import sys
import time
import traceback
import warnings
from functools import partial
from importlib import _bootstrap
from itertools import pairwise

from tests.preloaded import PROPERTY_LOCKS
from warlog.main import main

_NEW_PYTHON = [sys.executable, "-P", "-m"]
_STARTING_SERVICES = ("up", "demo")


def run_warlog(arguments):
    sys.argv = ["warlog", *arguments]
    _Forking.modules = {"warlog_mods.worker_process"}
    if arguments and arguments[0] in _STARTING_SERVICES:
        _Forking.modules.add("warlog")
    subprocess.Popen = _Forking
    main()


def adopt(environment):
    environment = dict(environment)
    os.environ.clear()
    os.environ.update(environment)
    time.tzset()
    sys.path[:0] = filter(None, environment.get("PYTHONPATH", "").split(os.pathsep))


class _Forking(subprocess.Popen):
    """The module runs between the fork and the exec, which so never comes."""

    modules = frozenset()

    def __init__(self, command, *more, **options):
        if list(command[:3]) == _NEW_PYTHON and command[3] in self.modules:
            options = {**options, "preexec_fn": partial(_run_module, command[3:], options)}
        super().__init__(command, *more, **options)


def _run_module(arguments, options):
    if prepare := options.get("preexec_fn"):
        prepare()
    # What another thread held at the fork stays locked. Returning starts a new Python after all.
    if _bootstrap._module_locks or not all(map(_is_free, PROPERTY_LOCKS)):
        return
    status = 1
    try:
        _forget_the_parent(options.get("pass_fds", ()))
        adopt(options["env"])
        sys.argv = list(arguments)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".* found in sys.modules", RuntimeWarning)
            runpy.run_module(arguments[0], run_name="__main__")
        status = 0
    except SystemExit as stop:
        status = stop.code or 0
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(status)


def _is_free(lock):
    if is_free := lock.acquire(blocking=False):
        lock.release()
    return is_free


def _forget_the_parent(kept_descriptors):
    # Its objects must not be collected, or they would close descriptors that are ours by then.
    gc.freeze()
    gc.enable()
    signal.set_wakeup_fd(-1)
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    for lower, upper in pairwise([2, *sorted(kept_descriptors), os.sysconf("SC_OPEN_MAX")]):
        os.closerange(lower + 1, upper)


if __name__ == "__main__":
    run_warlog(sys.argv[1:])
