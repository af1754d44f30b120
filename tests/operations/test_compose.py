"""The commands of docker-compose.yml, as plain processes on PostgreSQL and Redis."""

import re
import subprocess
import sys

import httpx
import yaml

from tests.support.deals import deciding_line
from tests.support.processes.programs import ROOT, wait_for
from tests.support.processes.site import Site

SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
TOKEN = "a-token-that-only-this-test-has"


def environment_with(**dot_env):
    """The site's variables, as Compose fills them in."""

    def value(match):
        name, is_optional, default = match[1], match[2] == "-", match[3]
        return dot_env.get(name, default) if is_optional else dot_env[name]

    # Only a container has the folder of rule files.
    variables = (SERVICES["web"]["environment"] | {"KABALE_RULES_DIR": ""}).items()
    return {name: re.sub(r"\$\{(\w+):([-?])(.*?)\}", value, text) for name, text in variables}


def is_healthy(name, site):
    kind, *command = SERVICES[name]["healthcheck"]["test"]
    if kind == "CMD":
        command = [sys.executable, *(part.replace("8000", str(site.port)) for part in command[1:])]
    else:
        command = ["sh", "-c", command[0].replace("$$", "$")]
    environment = {"KABALE_PULSE_FILE": str(site.folder / name)}
    return subprocess.run(command, env=environment, capture_output=True).returncode == 0


def test_only_the_proxy_is_public_and_every_lasting_service_is_checked():
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["proxy"]
    assert [name for name in SERVICES if "healthcheck" not in SERVICES[name]] == ["migrate"]


def test_the_production_settings_pass_the_deployment_check(tmp_path):
    dot_env = {"KABALE_DOMAIN": "example.org", "EMAIL_URL": "smtp://127.0.0.1"}
    site = Site(tmp_path, **environment_with(POSTGRES_PASSWORD="x", **dot_env))
    assert "no issues" in site.kabale("check", "--deploy", "--fail-level=WARNING")


def test_the_services_make_a_working_site(tmp_path, postgres, redis_server, new_bot):
    environment = environment_with(
        POSTGRES_PASSWORD="x", KABALE_GAMES="penguin", KABALE_METRICS_TOKEN=TOKEN
    ) | {
        "DATABASE_URL": postgres.new_database(),
        "REDIS_URL": redis_server.new_database(),
        "KABALE_HTTPS": "off",  # there is no proxy here
        "KABALE_PULSE_FILE": "",
    }
    del environment["KABALE_TIME_ZONE"]
    with Site(tmp_path, **environment) as site:
        site.kabale(*SERVICES["migrate"]["command"])
        assert not is_healthy("worker", site)
        for name in ("worker", "hints", "beat"):
            site.environment["KABALE_PULSE_FILE"] = str(tmp_path / name)
            site.add_service(*SERVICES[name]["command"])
        site.environment["KABALE_PULSE_FILE"] = ""
        site.start(*SERVICES["web"]["command"], "--host=127.0.0.1").wait_until_ready()
        for name in ("web", "worker", "hints", "beat"):
            wait_for(lambda name=name: is_healthy(name, site), f"the health of {name}")
        site.wait_for_heartbeats()

        # Fair play is on, and this is a script.
        line, moves = new_bot(site).start("penguin"), site.dailies()["penguin"]
        acks = line.play(deciding_line("penguin", *moves))
        assert line.receive("won")["unranked"] == "held"
        assert not {"kabale.sqlite3", "queue"} & {p.name for p in (tmp_path / "data").iterdir()}

        bearer = {"Authorization": f"Bearer {TOKEN}"}
        figures = httpx.get(f"{site.url}/metrics", headers=bearer, trust_env=False, timeout=60).text
        assert f"kabale_moves_total {len(acks)}.0" in figures
        assert 'kabale_sockets{kind="run"} 1.0' in figures
        assert 'kabale_queued{queue="Runs to review"} 1.0' in figures
