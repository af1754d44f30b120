"""The files in deploy/ agree with the site. `scripts/check-deploy` runs their own tools."""

import json
import re

import yaml
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from games.health import backups
from tests.support.processes.programs import ROOT

DEPLOY = ROOT / "deploy"
(GROUP,) = yaml.safe_load((DEPLOY / "alerts.yml").read_text())["groups"]
_ENDINGS = {"counter": "_total", "histogram": "_bucket"}


def test_every_metric_of_the_alerts_and_the_dashboard_is_served(client, settings, db):
    settings.METRICS_TOKEN, settings.BACKUP_HOURS = "token", 24
    backups.note_good(at=timezone.now(), file="last", size=1)
    text = client.get("/metrics", headers={"Authorization": "Bearer token"}).text
    served = {it.name + _ENDINGS.get(it.type, "") for it in text_string_to_metric_families(text)}
    panels = json.loads((DEPLOY / "dashboard.json").read_text())["panels"]
    queries = [*GROUP["rules"], *(target for panel in panels for target in panel["targets"])]
    named = {name for query in queries for name in re.findall(r"kabale_\w+", query["expr"])}
    assert len(named) > 15
    assert named <= served


def test_every_alert_has_a_test_for_promtool():
    tests = yaml.safe_load((DEPLOY / "alerts.test.yml").read_text())["tests"]
    tested = {case["alertname"] for test in tests for case in test["alert_rule_test"]}
    assert tested == {rule["alert"] for rule in GROUP["rules"]}
