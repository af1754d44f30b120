"""Metrics, logs and the deployment check."""

import logging
from ipaddress import ip_network
from unittest import mock

import pytest
from django.core.checks import run_checks
from django.db import OperationalError
from django.urls import resolve
from prometheus_client.parser import text_string_to_metric_families

from config.operations.logs import DiscreetFormatter
from tests.support.deals import make_daily, start_run

TOKEN = "a-token-that-only-this-test-has"


@pytest.fixture
def scrape(client, settings, db):
    settings.METRICS_TOKEN = TOKEN

    def scrape():
        # Prometheus asks by address, which is none of the site's host names.
        answer = client.get(
            "/metrics", headers={"Authorization": f"Bearer {TOKEN}", "Host": "172.18.0.5:8000"}
        )
        return {
            (sample.name, *sample.labels.values()): sample.value
            for family in text_string_to_metric_families(answer.text)
            for sample in family.samples
        }

    return scrape


def test_metrics_are_off_without_a_token_and_closed_without_the_right_one(client, settings, db):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.METRICS_TOKEN = TOKEN
    for given in ("", "Bearer ", "Bearer wröng", TOKEN):
        answer = client.get("/metrics", headers={"Authorization": given})
        assert (answer.status_code, answer.text) == (401, "")


def test_requests_are_counted_by_route_beside_the_sites_health(client, scrape, at_noon):
    start_run(make_daily("golf"))
    missing = ("kabale_http_responses_total", "/api/v1/runs/<id>", "404")
    before = scrape().get(missing, 0)
    for key in ("secret1", "secret2"):
        client.get(f"/api/v1/runs/{key}")
    figures = scrape()
    assert figures[missing] == before + 2 and "secret" not in str(figures)
    assert figures["kabale_live_runs",] == 1
    assert figures["kabale_reserve_days", "golf"] == figures["kabale_service_up", "worker"] == 0


def test_the_processs_own_figures_outlast_the_database(scrape):
    with mock.patch("games.health.status.figures", side_effect=OperationalError):
        figures = scrape()
    assert figures["kabale_database_up",] == 0 and ("kabale_moves_total",) in figures


def test_a_log_line_holds_no_path_with_a_key_and_no_password(rf):
    request = rf.get("/api/v1/runs/s3cret")
    request.resolver_match = resolve(request.path)
    fields = {"msg": "Error: %s at redis://:hunter2@redis/0", "args": (request.path,)}
    line = DiscreetFormatter().format(logging.makeLogRecord(fields | {"request": request}))
    assert line == "Error: /api/v1/runs/<id> at redis://:***@redis/0"


@pytest.mark.parametrize(
    ("setting", "value", "warning"),
    [
        ("FAIR_PLAY", False, "KABALE_FAIR_PLAY"),
        ("RATE_LIMITS", False, "KABALE_RATE_LIMITS"),
        ("METRICS_TOKEN", "abc", "KABALE_METRICS_TOKEN"),
        ("ALLOWED_HOSTS", ["*"], "KABALE_HOSTS"),
        ("HTTPS", False, "KABALE_HTTPS"),
        ("PROXIES", [], "KABALE_PROXIES"),
    ],
)
def test_the_deployment_check_names_a_guard_that_is_off(settings, setting, value, warning):
    settings.FAIR_PLAY = settings.RATE_LIMITS = settings.HTTPS = True
    settings.PROXIES = [ip_network("127.0.0.1")]
    setattr(settings, setting, value)
    found = run_checks(tags=["security"], include_deployment_checks=True)
    assert [each.msg.split()[0] for each in found if each.id.startswith("kabale")] == [warning]
