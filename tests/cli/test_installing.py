"""The command works away from the checkout, with nothing but what the package brings."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.running import warlog

ROOT = Path(__file__).parents[2]
UV = shutil.which("uv", path=str(Path(sys.executable).parent)) or shutil.which("uv")


def uv(*arguments):
    subprocess.run([UV, "--quiet", *map(str, arguments)], check=True)


def built_wheel(folder):
    uv("build", "--wheel", "--python", sys.executable, "--out-dir", folder / "dist", ROOT)
    return next((folder / "dist").glob("*.whl"))


def git_url(_):
    if not (ROOT / ".git").exists():
        pytest.skip("this copy is not a git repository")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.skipif(UV is None, reason="uv is not installed; `make test` installs it")
@pytest.mark.timeout(600)
@pytest.mark.parametrize("source", [built_wheel, git_url])
@pytest.mark.long(after=1)
def test_the_demo_runs_from_an_installed_package(tmp_path, source):
    environment = tmp_path / "environment"
    uv("venv", "--python", sys.executable, environment)
    pins = ROOT / "constraints.txt"
    uv("pip", "install", "--python", environment, "--constraint", pins, source(tmp_path))

    program = environment / "bin" / "warlog"
    done = warlog("demo", "--seats", 2, program=program, cwd=tmp_path, PATH="/usr/bin:/bin")

    assert (done.returncode, "Log verified" in done.stdout) == (0, True), done.stderr
