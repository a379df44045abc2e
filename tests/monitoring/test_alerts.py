"""The alerts, run by Prometheus's own evaluator on made-up series: one sample a minute."""

import json
import shutil
import subprocess

import pytest

from tests.monitoring.queries import ALERTS, alert_rules, dashboard_queries

pytestmark = [
    pytest.mark.long,
    pytest.mark.skipif(not shutil.which("promtool"), reason="promtool is not on the path"),
]

MINUTES = 75
WAIT = "warlog_input_wait_seconds_bucket"

WELL = {
    'warlog_info{component="resolver", version="1", instance="a"}': "1+0",
    'warlog_info{component="resolver", version="1", instance="b"}': "1+0",
    'warlog_ready{instance="a"}': "1+0",
    'warlog_ready{instance="b"}': "0+0",
    'warlog_clocks_paused{reason="frozen"}': "0+0",
    'warlog_clocks_paused{reason="backlog"}': "0+0",
    "warlog_storage_used_bytes": "1000000+1",
    "warlog_storage_left_bytes": "1000000-1",
    "warlog_log_replicas_behind": "0+0",
    'warlog_backlog_messages{queue="inputs", instance="a"}': "600+0",
    'warlog_backlog_messages{queue="inputs", instance="b"}': "600+0",
    'warlog_backlog_messages{queue="projections"}': "5000+0",
    "warlog_inputs_stalled_seconds": "15+0",
    "warlog_overdue_turns": "0+0",
    f'{WAIT}{{le="0.1"}}': "0+1000",
    f'{WAIT}{{le="5.0"}}': "0+1000",
    f'{WAIT}{{le="+Inf"}}': "0+1000",
    'warlog_outcomes_total{verdict="failed"}': "3+0",
    'warlog_mod_failures_total{kind="raised"}': "0+5",
    'warlog_work_seconds_count{work="job"}': "0+100",
    'warlog_http_requests_total{status="200"}': "0+1000",
    'warlog_http_requests_total{status="503"}': "0+1",
    'warlog_refusals_total{code="internal_error"}': "1+0",
}

# What changes, and the only alert that it must set off. None stands for a series that ends early.
TROUBLES = [
    ({}, None),
    ({'warlog_ready{instance="a"}': "0+0"}, "WarlogServiceDown"),
    ({name: None for name in WELL if "_info" in name or "_ready" in name}, "WarlogServiceDown"),
    ({'warlog_clocks_paused{reason="frozen"}': "1+0"}, "WarlogLogFrozen"),
    ({'warlog_clocks_paused{reason="backlog"}': "1+0"}, "WarlogRefusingCommands"),
    ({"warlog_storage_left_bytes": "100000+0"}, "WarlogStorageLow"),
    ({"warlog_storage_left_bytes": "1000000-1000"}, "WarlogStorageFillingUp"),
    ({"warlog_storage_left_bytes": None}, "WarlogStorageLimitUnknown"),
    ({"warlog_log_replicas_behind": "1+0"}, "WarlogLogReplicaBehind"),
    ({'warlog_backlog_messages{queue="jobs"}': "2000+0"}, "WarlogBacklog"),
    ({'warlog_backlog_messages{queue="projections"}': "30000+0"}, "WarlogBacklog"),
    ({"warlog_inputs_stalled_seconds": "0+60"}, "WarlogInputStuck"),
    ({"warlog_overdue_turns": "2+0"}, "WarlogTurnsOverdue"),
    ({f'{WAIT}{{le="0.1"}}': "0+900"}, "WarlogSlowOutcomes"),
    ({'warlog_outcomes_total{verdict="failed"}': "0+1"}, "WarlogRulesFailed"),
    ({'warlog_mod_failures_total{kind="raised"}': "0+20"}, "WarlogModsFailing"),
    ({'warlog_http_requests_total{status="503"}': "0+100"}, "WarlogServerErrors"),
    ({'warlog_refusals_total{code="internal_error"}': "0+1"}, "WarlogInternalError"),
]


def promtool(command, path, content):
    path.write_text(json.dumps(content))
    done = subprocess.run(["promtool", command, "rules", path], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def case(changes, alert):
    series = [
        {"series": name, "values": f"{values}x{MINUTES}" if values else "1 stale"}
        for name, values in (WELL | changes).items()
    ]
    firing = {
        "expr": 'group by (alertname) (ALERTS{alertstate="firing"})',
        "eval_time": f"{MINUTES}m",
        "exp_samples": [{"labels": f'{{alertname="{alert}"}}', "value": 1}] if alert else [],
    }
    return {"interval": "1m", "input_series": series, "promql_expr_test": [firing]}


def test_each_alert_fires_for_its_own_trouble_and_none_when_all_is_well(tmp_path):
    assert {alert for _, alert in TROUBLES} == {None, *(rule["alert"] for rule in alert_rules())}

    cases = [case(*each) for each in TROUBLES]
    promtool("test", tmp_path / "cases.yaml", {"rule_files": [str(ALERTS)], "tests": cases})


def test_every_query_of_the_dashboard_parses(tmp_path):
    rules = [
        {"record": f"query_{number}", "expr": query.replace("$__rate_interval", "1m")}
        for number, query in enumerate(dashboard_queries())
    ]

    promtool("check", tmp_path / "rules.yaml", {"groups": [{"name": "panels", "rules": rules}]})
