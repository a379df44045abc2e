"""The official NATS image, for WARLOG_TEST_NATS=docker. It stands in for a `Process`."""

import secrets
import signal

from testcontainers.core.container import DockerContainer

from warlog.local.nats_server import server_config
from warlog.local.processes import free_port

IMAGE = "nats:2.15.1"


class NatsContainer:
    name = "nats"

    def __init__(self, folder):
        port, token = free_port(), secrets.token_hex(16)
        config = folder / "container.conf"
        config.write_text(server_config("0.0.0.0:4222", "/data", token))
        self.url = f"nats://{token}@127.0.0.1:{port}"
        self._container = DockerContainer(IMAGE, command="--config /etc/warlog.conf")
        self._container.with_bind_ports("4222/tcp", ("127.0.0.1", port))
        self._container.with_volume_mapping(str(config), "/etc/warlog.conf")
        self._container.start()

    def start(self):
        self._container.get_wrapped_container().start()

    def wait_until_listening(self):
        """The services wait for it themselves."""

    def kill(self):
        self._container.get_wrapped_container().kill(signal.SIGKILL)
        self._container.get_wrapped_container().wait()

    def remove(self):
        self._container.stop()
