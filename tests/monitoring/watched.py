"""A site whose services all have a monitor port."""

import json
import re
from contextlib import contextmanager

import httpx
from prometheus_client.parser import text_string_to_metric_families

from tests.plugins.installing import python_path_with_plugins
from tests.services.site import Site, clean_environment, eventually
from tests.warm import WarmStack
from warlog.local.data_folder import claimed
from warlog.local.processes import free_port
from warlog.local.stack import SERVICES


class _WatchedStack(WarmStack):
    def __init__(self, folder, environment, edit_nats_config):
        super().__init__(folder, environment)
        self.monitor_ports = {}
        self._edit_nats_config = edit_nats_config

    def add(self, service, name=None, **variables):
        port = self.monitor_ports[name or service] = free_port()
        return super().add(service, name, WARLOG_MONITOR_PORT=str(port), **variables)

    def _launch(self, process):
        if process.name == "nats":
            config = self.folder / "nats.conf"
            # With a token, a server can have no accounts.
            without_token = re.sub(r"authorization .*\n", "", config.read_text())
            config.write_text(self._edit_nats_config(without_token))
            self.nats_url = f"nats://127.0.0.1:{process.port}"
        return super()._launch(process)


@contextmanager
def watched_site(folder, edit_nats_config=str, **variables):
    inherited = {k: v for k, v in clean_environment().items() if not k.startswith("OTEL_")}
    environment = {**inherited, "PYTHONPATH": python_path_with_plugins(folder), **variables}
    with claimed(folder):
        stack = _WatchedStack(folder, environment, edit_nats_config)
        try:
            stack.start()
            yield WatchedSite(stack, None)
        finally:
            stack.stop()


class WatchedSite(Site):
    async def ask(self, name, path):
        async with httpx.AsyncClient(verify=False, timeout=30) as http:
            return await http.get(f"http://127.0.0.1:{self.stack.monitor_ports[name]}{path}")

    async def is_ready(self, name):
        try:
            return (await self.ask(name, "/readyz")).is_success
        except httpx.TransportError:
            return False

    async def until_ready(self, *names):
        for name in names or SERVICES:
            await eventually(lambda name=name: self.is_ready(name))

    async def samples(self, name):
        families = text_string_to_metric_families((await self.ask(name, "/metrics")).text)
        return [sample for family in families for sample in family.samples]

    async def metric(self, name, metric, **labels):
        """The sum of the series that match, or None if there are none."""
        found = [
            sample.value
            for sample in await self.samples(name)
            if sample.name == metric and labels.items() <= sample.labels.items()
        ]
        return sum(found) if found else None

    async def until_metric(self, name, metric, value, **labels):
        async def is_there():
            return await self.metric(name, metric, **labels) == value

        await eventually(is_there)

    def log_lines(self, name):
        return [json.loads(line) for line in self.process(name).log_file.read_text().splitlines()]
