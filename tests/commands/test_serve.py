"""`kabale serve` and the processes that it runs."""

import signal
import socket
import stat
import subprocess
import sys

import httpx
import psutil
import pytest

from tests.support.programs import wait_for
from tests.support.site import KABALE, Site, is_alive


def child(site, name):
    return next((p for p in site.children() if is_alive(p) and name in p.cmdline()), None)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_process_outlives_serve(tmp_path, ending):
    with Site(tmp_path, KABALE_GAMES="penguin").start() as site:
        children = site.children()
        assert all(child(site, name) for name in ("web", "worker", "hints", "beat"))
        site.process.send_signal(ending)
        assert site.process.wait() == (-ending if ending == signal.SIGKILL else 0)
        if ending == signal.SIGKILL:
            wait_for(lambda: not any(map(is_alive, children)), "the children to end")
        assert not any(map(is_alive, children))
        if ending != signal.SIGKILL:
            assert not (tmp_path / "data" / "kabale.sqlite3-wal").exists()
        assert "Traceback" not in site.log


def test_a_first_start_is_safe_and_a_killed_process_is_replaced(tmp_path):
    with Site(tmp_path, KABALE_GAMES="penguin").start() as site:
        wait_for(lambda: f"{site.url}/" in site.log, "the address")
        web = child(site, "web")
        listening = [c.laddr for c in web.net_connections() if c.status == psutil.CONN_LISTEN]
        assert listening == [("127.0.0.1", site.port)]
        assert "URLconf" not in httpx.get(f"{site.url}/nothing", trust_env=False).text
        assert (
            httpx.get(site.url, headers={"Host": "x.example"}, trust_env=False).status_code == 400
        )
        assert "KABALE_HOSTS" in site.log
        assert "Traceback" not in site.log
        key = tmp_path / "data" / "secret-key"
        assert (len(key.read_text()) > 50, stat.S_IMODE(key.stat().st_mode)) == (True, 0o600)
        assert site.sql("SELECT count(*) FROM accounts_player") == [(0,)]

        site.wait_until_ready()
        web.kill()
        wait_for(lambda: child(site, "web") not in (None, web), "a new web process")
        wait_for(site.is_healthy, "the site to answer again")


def test_workers_and_beats_at_the_same_time_give_each_day_one_deal(tmp_path):
    """On SQLite. The browser's fault tests do it on PostgreSQL."""
    with Site(tmp_path, KABALE_GAMES="penguin").start() as first:
        first.add_service("service", "worker").add_service("service", "beat")
        wait_for(lambda: first.sql("SELECT count(*) FROM games_daily") == [(31,)], "31 days", 600)
        first.sql("DELETE FROM games_daily")
        first.python(
            "from concurrent.futures import ThreadPoolExecutor\n"
            "from games.tasks.supply import keep_supplied\n"
            "list(ThreadPoolExecutor(4).map(keep_supplied, [600] * 4))"
        )
        counts = "SELECT count(*), count(DISTINCT date), count(DISTINCT deal_id) FROM games_daily"
        assert first.sql(counts) == [(31, 31, 31)]
        assert "Traceback" not in first.log


def failure(site, *arguments):
    done = subprocess.run(
        [KABALE, *arguments], env=site.environment, capture_output=True, text=True
    )
    assert done.returncode != 0
    assert "Traceback" not in done.stderr
    return done.stderr


def test_a_port_in_use_is_explained(tmp_path):
    site = Site(tmp_path)
    with socket.create_server(("127.0.0.1", site.port)):
        assert "already in use" in failure(site, "serve", f"--port={site.port}")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("KABALE_TIME_ZONE", "Mars/Olympus"),
        ("KABALE_GAMES", "penguin,chess"),
        ("KABALE_DATA_DIR", f"{sys.executable}/data"),
        ("KABALE_DEBUG", "maybe"),
        ("KABALE_RULES_DIR", "absent"),
        ("DATABASE_URL", "mysql://localhost/kabale"),
        ("REDIS_URL", "localhost"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, name, value):
    assert name in failure(Site(tmp_path, **{name: value}), "check")


def test_a_database_server_that_is_not_ready_is_explained(tmp_path, postgres):
    url = postgres.new_database()
    assert "kabale migrate" in failure(Site(tmp_path, DATABASE_URL=url), "service", "beat")
    assert "does not exist" in failure(Site(tmp_path, DATABASE_URL=f"{url}x"), "migrate")


def test_createsuperuser_works_before_the_first_start(tmp_path):
    site = Site(tmp_path, DJANGO_SUPERUSER_PASSWORD="a long test password")
    site.kabale("createsuperuser", "--no-input", "--username=curator", "--email=")
    assert site.sql("SELECT username, is_staff FROM accounts_player") == [("curator", 1)]
    assert stat.S_IMODE((tmp_path / "data" / "kabale.sqlite3").stat().st_mode) == 0o600


def test_the_migrations_match_the_models(tmp_path):
    assert "No changes" in Site(tmp_path).kabale("makemigrations", "--check", "--dry-run")
