"""What a kubelet would make of the rendered chart, for a `Machine` to run."""

import time

import httpx

from tests.deploy.containers import LOOPBACK
from tests.deploy.tools import NAMESPACE, pod_templates

SERVICES = ("orders", "resolver", "mods", "notifier")
NATS_HOSTS = f"*.warlog-nats.{NAMESPACE}.svc"


class Kubelet:
    def __init__(self, machine, objects):
        self._machine = machine
        self._objects = objects
        self._secrets = {"warlog": machine.keys, "warlog-nats-tls": machine.tls}
        self._pods = {name: each["spec"] for name, each in pod_templates(objects).items()}

    def start_nats(self):
        stateful = self._objects["StatefulSet/warlog-nats"]["spec"]
        assert f"Service/{stateful['serviceName']}" in self._objects
        pods = [f"warlog-nats-{number}" for number in range(stateful["replicas"])]
        for pod in pods:
            host = f"{pod}.{stateful['serviceName']}.{NAMESPACE}.svc"
            self._machine.name_host(pod, host, 4222, 6222)
        for pod in pods:
            self._machine.start(*self.container("StatefulSet/warlog-nats", pod))

    def run_init(self):
        (job,) = (name for name in self._pods if name.startswith("Job/"))
        return self._machine.finish(*self.container(job, "init"))

    def start_services(self):
        for service in SERVICES:
            self._machine.start(*self.container(f"Deployment/warlog-{service}", service))
        for service in SERVICES:
            self.await_probes(f"Deployment/warlog-{service}", service)

    def await_probes(self, workload, pod):
        (container,) = self._pods[workload]["containers"]
        ports = {each["name"]: each["containerPort"] for each in container["ports"]}
        for kind in ("startupProbe", "livenessProbe", "readinessProbe"):
            probe = container[kind]["httpGet"]
            port = self._machine.port(pod, ports[probe["port"]])
            await_ok(self._machine.processes[pod], f"http://{LOOPBACK}:{port}{probe['path']}")

    def container(self, workload, pod):
        spec = self._pods[workload]
        (container,) = spec["containers"]
        volumes = {volume["name"]: self._files_of(volume) for volume in spec["volumes"]}
        mounts = {m["mountPath"]: volumes.get(m["name"], {}) for m in container["volumeMounts"]}
        values = {each["name"]: self._value_of(each, pod) for each in container["env"]}
        variables = {name: value for name, value in values.items() if value is not None}
        return pod, container["command"], variables, mounts

    def _value_of(self, variable, pod):
        match variable:
            case {"value": value}:
                return value
            case {"valueFrom": {"fieldRef": {"fieldPath": "metadata.name"}}}:
                return pod
            case {"valueFrom": {"resourceFieldRef": _}}:
                return str(2**31)
            case {"valueFrom": {"secretKeyRef": {"name": name, "key": key, "optional": True}}}:
                file = self._secrets[name] / key
                return file.read_text() if file.exists() else None
        raise NotImplementedError(variable)

    def _files_of(self, volume):
        match volume:
            case {"projected": {"sources": sources}}:
                return {k: v for source in sources for k, v in self._files_of(source).items()}
            case {"configMap": {"name": name}}:
                return self._objects[f"ConfigMap/{name}"]["data"]
            case {"secret": secret}:
                folder = self._secrets[secret.get("secretName") or secret["name"]]
                every = [{"key": file.name, "path": file.name} for file in folder.iterdir()]
                return {
                    i["path"]: (folder / i["key"]).read_text() for i in secret.get("items", every)
                }
        return {}


def await_ok(process, url):
    give_up_s = time.monotonic() + 60
    with httpx.Client(verify=False, trust_env=False) as http:
        while True:
            try:
                if http.get(url).status_code == 200:
                    return
            except httpx.TransportError:
                pass
            is_hopeless = not process.is_running or time.monotonic() > give_up_s
            assert not is_hopeless, f"{url} of {process.name}: {process.last_words()}"
            time.sleep(0.1)
