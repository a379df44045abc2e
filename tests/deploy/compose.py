"""What Docker would make of the Compose file, for a `Machine` to run."""

import json
from pathlib import Path, PurePosixPath

from tests.deploy.tools import DEPLOY, run


def composed(home):
    arguments = ("--file", DEPLOY / "compose.yaml", "--env-file", "/dev/null", "--profile", "admin")
    done = run("docker-compose", *arguments, "config", "--format", "json", home=home)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def container(machine, project, name, **variables):
    service, mounts = project["services"][name], {}

    def mount(target, file):
        inner = PurePosixPath(target)
        mounts.setdefault(str(inner.parent), {})[inner.name] = file.read_text()

    for secret in service["secrets"]:
        file = Path(project["secrets"][secret["source"]]["file"])
        mount(secret["target"], machine.folder / file.relative_to(DEPLOY))
    for volume in service.get("volumes", ()):
        if volume["type"] == "bind":
            mount(volume["target"], Path(volume["source"]))
        else:
            mounts[volume["target"]] = {}
    return name, service["command"], service["environment"] | variables, mounts
