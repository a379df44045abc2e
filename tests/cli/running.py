"""Running the `warlog` command as a user would."""

import json
import signal
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import psutil

from tests.services.site import clean_environment
from tests.warm import Forked

WARLOG = str(Path(sys.executable).with_name("warlog"))


_LIMIT_S = 200


def warlog(*arguments, program=None, cwd=None, **variables):
    environment = {**clean_environment(), **variables}
    # A fork would keep the hash seed that it has.
    if program or "PYTHONHASHSEED" in variables:
        command = [program or WARLOG, *map(str, arguments)]
        done = subprocess.run(
            command, env=environment, cwd=cwd, capture_output=True, text=True, timeout=_LIMIT_S
        )
    else:
        done = _run_warm(arguments, environment, cwd)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def _run_warm(arguments, environment, cwd):
    with tempfile.TemporaryDirectory() as folder:
        outputs = [Path(folder, name) for name in ("stdout", "stderr")]
        process = Forked(arguments, environment, *outputs, cwd)
        try:
            status = process.wait(_LIMIT_S)
        finally:
            process.kill()
        return subprocess.CompletedProcess(
            arguments, status, *(path.read_text() for path in outputs)
        )


def json_lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def started(*arguments, warm=False, **variables):
    """With `warm`, the services that it starts are forked from it, and share its imports."""
    program = [sys.executable, "-m", "tests.forking"] if warm else [WARLOG]
    return subprocess.Popen(
        [*program, *map(str, arguments)],
        cwd=Path(__file__).parents[2] if warm else None,
        env={**clean_environment(), **variables},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        # A shell makes its background jobs ignore Ctrl-C, and their children inherit that.
        preexec_fn=partial(signal.signal, signal.SIGINT, signal.SIG_DFL),
    )


def read_until(process, words):
    for line in process.stdout:
        if words in line:
            return
    raise AssertionError(f"the command ended without saying {words!r}")


def survivors(children):
    """A zombie is dead: it only waits for whoever adopted it."""

    def lives(child):
        try:
            child.wait(timeout=2)
        except psutil.TimeoutExpired:
            return child.status() != psutil.STATUS_ZOMBIE
        return False

    return [child for child in children if lives(child)]
