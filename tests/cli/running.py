"""Running the `warlog` command as a user would."""

import json
import subprocess
import sys
from pathlib import Path

import psutil

from tests.services.site import clean_environment

WARLOG = str(Path(sys.executable).with_name("warlog"))


def warlog(*arguments, program=WARLOG, cwd=None, **variables):
    done = subprocess.run(
        [program, *map(str, arguments)],
        env={**clean_environment(), **variables},
        cwd=cwd,
        capture_output=True,
        text=True,
        timeout=200,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def json_lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def started(*arguments, **variables):
    return subprocess.Popen(
        [WARLOG, *map(str, arguments)],
        env={**clean_environment(), **variables},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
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
