"""Running the TypeScript client's programs."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]
CLIENT = ROOT / "clients" / "typescript"


def major_version():
    return int(subprocess.check_output(["node", "--print", "parseInt(process.versions.node)"]))


@contextmanager
def node(*arguments, **variables):
    with subprocess.Popen(
        ["node", *map(str, arguments)],
        cwd=CLIENT / "build",
        env={**os.environ, **variables},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def output_of(process):
    process.stdin.close()
    output = process.stdout.read()
    assert process.wait() == 0, output
    return output
