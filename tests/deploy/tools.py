"""The programs that `.ci/tools` installs, kept away from any cluster or engine of the user's."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]
DEPLOY = ROOT / "deploy"
CHART = DEPLOY / "helm" / "warlog"
NAMESPACE = "games"


def program(name):
    found = shutil.which(name, path=f"{ROOT / '.tools/bin'}{os.pathsep}{os.environ['PATH']}")
    if found is None:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(f"{name} is not installed: run .ci/tools")
    return found


def run(name, *arguments, home, given=None, **variables):
    """`home` is all that it sees of a user's configuration."""
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(home),
        "KUBECONFIG": str(home / "kubeconfig"),
        "DOCKER_HOST": f"unix://{home}/no-engine",
        **variables,
    }
    command = [program(name), *map(str, arguments)]
    return subprocess.run(
        command, env=environment, input=given, capture_output=True, text=True, timeout=120
    )


def helm_template(home, values, release="warlog"):
    arguments = ("template", release, CHART, "--namespace", NAMESPACE, "--values", "-")
    return run("helm", *arguments, home=home, given=yaml.safe_dump(values))


def rendered(home, values, release="warlog"):
    """By `Kind/name`."""
    done = helm_template(home, values, release)
    assert done.returncode == 0, done.stderr
    objects = list(filter(None, yaml.load_all(done.stdout, yaml.CSafeLoader)))
    named = {f"{each['kind']}/{each['metadata']['name']}": each for each in objects}
    assert len(named) == len(objects)
    return named


def pod_templates(objects):
    specs = {name: each.get("spec", {}) for name, each in objects.items()}
    specs = {name: spec.get("jobTemplate", {}).get("spec", spec) for name, spec in specs.items()}
    return {name: spec["template"] for name, spec in specs.items() if "template" in spec}


def make_secrets(folder, *hosts):
    command = [DEPLOY / "make-secrets", folder, *hosts]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)
