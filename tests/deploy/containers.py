"""Running containers' commands as plain processes. Only paths and addresses are replaced."""

import os
import re
import shutil
import signal
import ssl
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import nats

from tests.deploy.tools import make_secrets
from tests.plugins.installing import python_path_with_plugins
from tests.services.site import Site
from tests.warm import Forked
from warlog.local.nats_server import find_server
from warlog.local.processes import Process, free_port
from warlog_console import FILES

LOOPBACK = "127.0.0.1"


class _Warlog(Process):
    def start(self):
        self.log_file.touch()
        self._child = Forked(self._command[1:], self._environment, self.log_file, self.log_file)


class Machine:
    """As much of `Stack` as `Site` uses."""

    def __init__(self, folder, *nats_hosts):
        self.folder = folder
        self.processes = {}
        self.addresses = {}
        """What stands for each `host:port` of the containers' network."""
        self._ports = {}
        assert make_secrets(folder / "secrets", *nats_hosts).returncode == 0
        self.keys, self.tls = folder / "secrets/keys", folder / "secrets/tls"
        self.secrets = {"WARLOG_TOKEN_SECRET": (self.keys / "token-secret").read_text()}
        self._plugins = python_path_with_plugins(folder)
        (folder / "logs").mkdir()

    def port(self, container, inner=8080):
        return self._ports.setdefault((container, inner), free_port())

    def name_host(self, container, host, *ports):
        self.addresses |= {f"{host}:{p}": f"{LOOPBACK}:{self.port(container, p)}" for p in ports}

    def path(self, container, inner):
        return self.folder / "containers" / container / inner.lstrip("/")

    def start(self, name, command, variables, mounts):
        """`mounts` has, for each folder, its files' names and texts."""
        places = {inner: str(self.path(name, inner)) for inner in mounts}
        places |= {"/opt/warlog/console": str(FILES), **self.addresses, "0.0.0.0": LOOPBACK}
        for port in (4222, 6222, 8222):
            own = f"{LOOPBACK}:{self.port(name, port)}"
            places |= {f"0.0.0.0:{port}": own, f"{LOOPBACK}:{port}": own}
        pattern = re.compile("|".join(map(re.escape, sorted(places, key=len, reverse=True))))

        def local(text):
            text = pattern.sub(lambda found: places[found[0]], text)
            assert not re.search(r"\.svc\b|:[468]222\b", text), f"not on this machine: {text}"
            return text

        for inner, files in mounts.items():
            self.path(name, inner).mkdir(parents=True, exist_ok=True)
            for file, text in files.items():
                is_config = file == "nats.conf"
                (self.path(name, inner) / file).write_text(local(text) if is_config else text)
        environment = {variable: local(value) for variable, value in variables.items()}
        for variable in environment.keys() & {"WARLOG_PORT", "WARLOG_MONITOR_PORT"}:
            environment[variable] = str(self.port(name, int(environment[variable])))
        environment["PATH"] = f"{Path(find_server()).parent}{os.pathsep}{os.environ['PATH']}"
        environment["PYTHONPATH"] = self._plugins
        kind = _Warlog if command[0] == "warlog" else Process
        log_file = self.folder / "logs" / f"{name}.log"
        self.processes[name] = kind(name, list(map(local, command)), environment, log_file)
        self.processes[name].start()
        return self.processes[name]

    def finish(self, *container):
        """The output of one that must end well."""
        (self.folder / "logs" / f"{container[0]}.log").unlink(missing_ok=True)
        process = self.start(*container)
        assert process._child.wait(60) == 0, process.log_file.read_text()
        return process.log_file.read_text()

    @asynccontextmanager
    async def nats_client(self, server, user, on_error=None):
        client = await nats.connect(
            f"tls://{LOOPBACK}:{self.port(server, 4222)}",
            tls=ssl.create_default_context(cafile=self.tls / "ca.crt"),
            user=user,
            password=(self.keys / f"nats-{user}").read_text(),
            inbox_prefix=f"_INBOX.{user}",
            error_cb=on_error,
        )
        try:
            yield client
        finally:
            await client.close()

    def stop(self):
        for process in self.processes.values():
            process.send(signal.SIGKILL)
        for process in self.processes.values():
            process.wait()
        shutil.rmtree(self.folder / "containers", ignore_errors=True)


@contextmanager
def site_on(machine):
    try:
        yield Site(machine, None)
    finally:
        machine.stop()
