"""The rendered chart, in a real kube-apiserver's dry run, at the restricted Pod Security level.

The kinds of KEDA and of the Prometheus operator are checked only if WARLOG_TEST_CRDS names a folder
with those projects' definitions.
"""

import json
import os
import secrets
import time
from contextlib import ExitStack

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.deploy.tools import CHART, NAMESPACE, make_secrets, pod_templates, program, rendered, run
from tests.deploy.value_sets import VALUE_SETS
from warlog.local.processes import Process, free_port

CRDS = os.environ.get("WARLOG_TEST_CRDS")
CUSTOM_KINDS = ("ScaledObject", "PodMonitor", "PrometheusRule")
LONGEST_RELEASE = "r" * 53


def start(stack, home, name, port, **options):
    command = [program(name), *(f"--{k.replace('_', '-')}={v}" for k, v in options.items())]
    process = Process(name, command, {"GOGC": "400"}, home / f"{name}.log", port)
    process.start()
    stack.callback(process.kill)
    process.wait_until_listening()
    return process


def kubectl(home, *arguments, objects=None):
    given = objects and "\n".join(map(json.dumps, objects))
    arguments += ("--filename=-",) if objects else ()
    return run("kubectl", *arguments, f"--kubeconfig={home}/kubeconfig", home=home, given=given)


def write_kubeconfig(home, port, token):
    cluster = {"server": f"https://127.0.0.1:{port}", "certificate-authority": "tls/ca.crt"}
    context = {"cluster": "own", "user": "own", "namespace": NAMESPACE}
    parts = {"cluster": cluster, "user": {"token": token}, "context": context}
    config = {f"{kind}s": [{"name": "own", kind: part}] for kind, part in parts.items()}
    config |= {"apiVersion": "v1", "kind": "Config", "current-context": "own"}
    (home / "kubeconfig").write_text(json.dumps(config))
    (home / "tokens").write_text(f"{token},test,test,system:masters\n")


def write_key(path):
    form = serialization.Encoding.PEM, serialization.PrivateFormat.TraditionalOpenSSL
    key = ec.generate_private_key(ec.SECP256R1())
    path.write_bytes(key.private_bytes(*form, serialization.NoEncryption()))
    return path


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("kubernetes")
    etcd_port, peer_port, port = free_port(), free_port(), free_port()
    etcd, peer = (f"http://127.0.0.1:{each}" for each in (etcd_port, peer_port))
    assert make_secrets(home).returncode == 0
    write_kubeconfig(home, port, secrets.token_hex(16))
    account_key = write_key(home / "accounts.key")
    with ExitStack() as stack:
        start(
            *(stack, home, "etcd", etcd_port),
            data_dir=home / "etcd",
            listen_client_urls=etcd,
            advertise_client_urls=etcd,
            listen_peer_urls=peer,
            initial_advertise_peer_urls=peer,
            initial_cluster=f"default={peer}",
            unsafe_no_fsync="true",
        )
        server = start(
            *(stack, home, "kube-apiserver", port),
            etcd_servers=etcd,
            bind_address="127.0.0.1",
            advertise_address="127.0.0.1",
            endpoint_reconciler_type="none",
            secure_port=port,
            cert_dir=home,
            tls_cert_file=home / "tls/tls.crt",
            tls_private_key_file=home / "tls/tls.key",
            token_auth_file=home / "tokens",
            service_account_issuer="https://127.0.0.1",
            service_account_key_file=account_key,
            service_account_signing_key_file=account_key,
            service_cluster_ip_range="10.96.0.0/16",
            watch_cache="false",
        )
        prepare(home, server)
        yield home


def prepare(home, server):
    give_up_s = time.monotonic() + 120
    while kubectl(home, "get", "--raw=/readyz").returncode:
        assert server.is_running, server.last_words()
        assert time.monotonic() < give_up_s, server.last_words()
        time.sleep(1)
    labels = {f"pod-security.kubernetes.io/{mode}": "restricted" for mode in ("enforce", "warn")}
    basics = [
        {
            "apiVersion": "v1",
            "kind": "Namespace",
            "metadata": {"name": NAMESPACE, "labels": labels},
        },
        {"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": "default"}},
    ]
    done = [kubectl(home, "create", objects=basics)]
    if CRDS:
        done += [kubectl(home, "create", f"--filename={CRDS}")]
        done += [kubectl(home, "wait", "--for=condition=Established", "crd", "--all")]
    assert [each.stderr for each in done if each.returncode] == []


def dry_run(home, objects):
    options = ("--dry-run=server", "--validate=strict", "--warnings-as-errors")
    return kubectl(home, "create", *options, objects=objects)


def pods_of(objects):
    """A workload that breaks the level gets only a warning. Its pods are refused."""
    pods = []
    for name, template in pod_templates(objects).items():
        claims = [
            each["metadata"]["name"]
            for each in objects[name]["spec"].get("volumeClaimTemplates", [])
        ]
        claimed = [{"name": each, "persistentVolumeClaim": {"claimName": each}} for each in claims]
        spec = {**template["spec"], "volumes": template["spec"]["volumes"] + claimed}
        metadata = {**template["metadata"], "name": name.partition("/")[2]}
        pods.append({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec})
    return pods


@pytest.mark.long(after=3)
@pytest.mark.parametrize("name", VALUE_SETS)
def test_the_api_server_accepts_the_chart_and_its_pods_without_a_warning(home, name):
    release = LONGEST_RELEASE if name == "everything" else "warlog"
    objects = rendered(home, VALUE_SETS[name], release)
    known = [each for each in objects.values() if CRDS or each["kind"] not in CUSTOM_KINDS]
    sent = known + pods_of(objects)

    done = dry_run(home, sent)

    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.count("created (server dry run)") == len(sent)


def test_the_number_of_nats_servers_cannot_be_changed(home):
    lone = rendered(home, {"nats": {"replicas": 1}}, "lone")["StatefulSet/lone-nats"]
    release = {"meta.helm.sh/release-name": "lone", "meta.helm.sh/release-namespace": NAMESPACE}
    lone["metadata"]["annotations"] = release
    assert kubectl(home, "create", objects=[lone]).returncode == 0

    def render(replicas):
        options = (f"--namespace={NAMESPACE}", f"--set=nats.replicas={replicas}")
        return run("helm", "template", "lone", CHART, "--dry-run=server", *options, home=home)

    assert render(1).returncode == 0
    assert "nats.replicas is 1 here" in render(3).stderr


def test_the_api_server_would_notice_a_misspelt_field_or_a_pod_that_may_be_root(home):
    misspelt, as_root, *_ = pods_of(rendered(home, {}))
    misspelt["spec"]["enableServiceLink"] = False
    del as_root["spec"]["securityContext"]

    done = dry_run(home, [misspelt, as_root])

    assert 'unknown field "spec.enableServiceLink"' in done.stderr
    assert 'violates PodSecurity "restricted' in done.stderr
    assert done.stdout == ""
