"""What the rendered chart promises, beyond being valid."""

import json
import re

import pytest
import yaml

from tests.deploy.kubelet import SERVICES
from tests.deploy.tools import CHART, helm_template, pod_templates, rendered
from tests.deploy.value_sets import EVERYTHING, VALUE_SETS
from warlog_mods.settings import ModsSettings
from warlog_notifier.settings import NotifierSettings
from warlog_orders.settings import GatewaySettings
from warlog_resolver.settings import ResolverSettings

SETTINGS = (GatewaySettings, ResolverSettings, ModsSettings, NotifierSettings)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def everything(home):
    return rendered(home, EVERYTHING)


def pod_of(objects, component):
    return pod_templates(objects)[f"Deployment/warlog-{component}"]["spec"]


def variables_of(objects, component):
    (container,) = pod_of(objects, component)["containers"]
    return {each["name"]: each.get("value") for each in container["env"]}


def named(objects, kind):
    return {name.partition("/warlog-")[2] for name in objects if name.startswith(f"{kind}/")}


def test_each_service_gets_only_its_own_secrets(everything):
    def keys_of(service):
        return set(
            re.findall(
                r'"key": "([^"]*(?:secret|nats)[^"]*)"', json.dumps(pod_of(everything, service))
            )
        )

    assert {service: keys_of(service) for service in SERVICES} == {
        "orders": {"nats-orders", "token-secret", "account-secret"},
        "notifier": {"nats-notifier", "token-secret", "account-secret"},
        "resolver": {"nats-resolver", "signing-secret", "sealing-secret"}
        | {"old-signing-secrets", "old-sealing-secrets"},
        "mods": {"nats-mods"},
    }
    assert named(everything, "Secret") == set()


def test_each_variable_that_the_chart_sets_is_one_that_the_service_reads(everything):
    for service, settings in zip(SERVICES, SETTINGS, strict=True):
        known = {f"WARLOG_{field.upper()}" for field in settings.model_fields}
        known |= {f"{name}_FILE" for name in known} | {"FORWARDED_ALLOW_IPS", *EVERYTHING["env"]}
        assert variables_of(everything, service).keys() - known == set(), service


def test_numbers_stay_whole_and_a_services_own_zero_beats_the_common_value(everything):
    orders, notifier = variables_of(everything, "orders"), variables_of(everything, "notifier")

    assert orders["WARLOG_CACHED_GAMES"] == "10000000"
    assert orders["WARLOG_LINKS_MAKE_ACCOUNTS"] == "false"
    assert [each["WARLOG_REQUESTS_PER_MINUTE"] for each in (orders, notifier)] == ["0", "60"]
    config = everything["ConfigMap/warlog-nats"]["data"]["nats.conf"]
    assert f"max_file: {5 * 2000 * 2**30 * 85 // 100} " in config


def test_services_are_scaled_by_cpu_or_backlog_and_nats_never(everything):
    assert named(everything, "HorizontalPodAutoscaler") == {"orders", "notifier"}
    assert named(everything, "ScaledObject") == {"resolver", "mods"}
    assert everything["ScaledObject/warlog-resolver"]["spec"]["maxReplicaCount"] == 8
    assert not any("replicas" in everything[f"Deployment/warlog-{s}"]["spec"] for s in SERVICES)
    assert named(everything, "PodDisruptionBudget") == {*SERVICES, "nats"}


def test_each_selector_finds_the_pods_that_it_is_meant_for(everything):
    pods = {name: each["metadata"]["labels"] for name, each in pod_templates(everything).items()}

    def selected(labels):
        return {name.split("-")[1] for name, has in pods.items() if labels.items() <= has.items()}

    for name in named(everything, "Service"):
        assert selected(everything[f"Service/warlog-{name}"]["spec"]["selector"]) == {name}
    for name in named(everything, "PodDisruptionBudget"):
        selector = everything[f"PodDisruptionBudget/warlog-{name}"]["spec"]["selector"]
        assert selected(selector["matchLabels"]) == {name}
    policies = [each["spec"] for each in everything.values() if each["kind"] == "NetworkPolicy"]
    covered = [pod for each in policies for pod in selected(each["podSelector"]["matchLabels"])]
    assert sorted(covered) == sorted([*SERVICES, "nats", "admin", "init", "backup"])


def test_uploaded_code_can_reach_only_nats_and_names(home):
    policy = rendered(home, {})["NetworkPolicy/warlog-mods"]["spec"]

    assert [{port["port"] for port in rule["ports"]} for rule in policy["egress"]] == [{53}, {4222}]
    assert all(rule["to"] and "ipBlock" not in str(rule) for rule in policy["egress"])
    assert [rule["ports"] for rule in policy["ingress"]] == [[{"port": 9090}]]


def test_feeds_go_to_the_notifier_and_all_else_to_the_gateway(everything):
    (rule,) = everything["Ingress/warlog-front"]["spec"]["rules"]

    routes = {each["path"]: each["backend"]["service"]["name"] for each in rule["http"]["paths"]}
    assert routes == {"/v1/feeds": "warlog-notifier", "/": "warlog-orders"}


def test_alerts_and_dashboard_are_passed_on_as_they_are(everything):
    alerts = yaml.safe_load((CHART / "files/alerts.yaml").read_text())
    dashboard = json.loads((CHART / "files/dashboard.json").read_text())

    assert everything["PrometheusRule/warlog-alerts"]["spec"] == alerts
    assert json.loads(everything["ConfigMap/warlog-dashboard"]["data"]["warlog.json"]) == dashboard


def test_while_suspended_nothing_but_nats_and_the_admin_pod_runs(home):
    objects = rendered(home, VALUE_SETS["suspended"])

    assert [objects[f"Deployment/warlog-{s}"]["spec"]["replicas"] for s in SERVICES] == [0] * 4
    assert not any(named(objects, k) for k in ("Job", "HorizontalPodAutoscaler", "ScaledObject"))
    assert objects["CronJob/warlog-backup"]["spec"]["suspend"]
    assert objects["Deployment/warlog-admin"]["spec"]["replicas"] == 1


def test_an_upgrade_runs_init_again_and_leaves_nats_running(home, everything):
    newer = rendered(home, {**EVERYTHING, "image": {"tag": "0.2.0"}, "partitions": 32})

    assert named(newer, "Job") != named(everything, "Job")
    templates = (pod_templates(each)["StatefulSet/warlog-nats"] for each in (newer, everything))
    assert next(templates) == next(templates)


@pytest.mark.long(after=4)
@pytest.mark.parametrize(
    ("values", "named_in_error"),
    [
        ({"orders": {"replica": 3}}, "replica"),
        ({"nats": {"replicas": 2}}, "replicas"),
        ({"env": {"WARLOG_LOCAL_MODE": True}}, "WARLOG_LOCAL_MODE"),
        ({"mods": {"env": {"WARLOG_SEALING_SECRET": "x" * 32}}}, "WARLOG_SEALING_SECRET"),
        ({"ingress": {"enabled": True}}, "host"),
        ({"keda": {"enabled": True}}, "prometheusUrl"),
        ({"backup": {"schedule": "0 3 * * *"}}, "claimName"),
        ({"nats": {"externalUrl": "tls://user:password@nats:4222"}}, "externalUrl"),
        ({"nats": {"externalUrl": "tls://nats:4222"}}, "externalNats"),
        ({"orders": {"replicas": 11}}, "maxReplicas"),
    ],
)
def test_wrong_values_are_refused_by_name(home, values, named_in_error):
    done = helm_template(home, values)

    assert done.returncode == 1
    assert named_in_error in done.stderr
