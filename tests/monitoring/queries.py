"""The alert rules and the dashboard, as the chart ships them."""

import json
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[2]
ALERTS = ROOT / "deploy/helm/warlog/files/alerts.yaml"


def alert_rules():
    return [
        rule for group in yaml.safe_load(ALERTS.read_text())["groups"] for rule in group["rules"]
    ]


def dashboard_queries():
    panels = json.loads(ALERTS.with_name("dashboard.json").read_text())["panels"]
    return [target["expr"] for panel in panels for target in panel["targets"]]
