"""`kabale serve` and the processes that it runs."""

import os
import signal
import socket
import stat
import sys

import httpx
import psutil
import pytest
from django.core.management import call_command

from tests.operations.commands import refusal
from tests.support.processes.programs import wait_for
from tests.support.processes.site import Site, is_alive, small_supply


def child(site, name):
    return next((p for p in site.children() if is_alive(p) and name in p.cmdline()), None)


def assert_nothing_outlives(site, ending):
    children = site.children()
    assert all(child(site, name) for name in ("web", "worker", "hints", "beat"))
    site.process.send_signal(ending)
    assert site.process.wait() == 0
    assert not any(map(is_alive, children))
    assert "Traceback" not in site.log


def test_a_first_start_is_safe_and_ctrl_c_leaves_one_whole_file(tmp_path):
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

        site.wait_until_ready().wait_for_heartbeats()
        wait_for(lambda: site.sql("SELECT 1 FROM games_medaltimes"), "the first medal times")
        for light in (psutil.Process(site.process.pid), child(site, "beat")):
            assert not any("llvmlite" in mapped.path for mapped in light.memory_maps())
        assert_nothing_outlives(site, signal.SIGINT)
        assert not (tmp_path / "data" / "kabale.sqlite3-wal").exists()


def test_a_site_rises_from_a_power_cut_and_outlasts_kills_of_its_web_process(tmp_path):
    site, data = Site(tmp_path, KABALE_GAMES="penguin").borrow_tables(), tmp_path / "data"
    # Release 0.1.0 kept the queue's routes in files.
    emptied = ["queue-routes/supply.exchange", "queue/0_a.supply.msg", "queue/0_b.draft"]
    for path in map(data.joinpath, emptied):
        path.parent.mkdir(exist_ok=True)
        path.touch()
        os.utime(path, (0, 0))
    with site.start().wait_until_ready():
        wait_for(lambda: not list(data.glob("queue/0_*")), "the empty files to go")
        for _ in range(3):
            web = child(site, "web")
            web.kill()
            wait_for(lambda web=web: child(site, "web") not in (None, web), "a new web process")
        wait_for(site.is_healthy, "the site to answer again")
        site.kill()  # which waits for every child to end
        assert "Traceback" not in site.log


def test_workers_and_beats_at_the_same_time_give_each_day_one_deal(tmp_path):
    """On SQLite. The browser's fault tests do it on PostgreSQL."""
    site = Site(tmp_path, KABALE_GAMES="penguin", **small_supply(days_ahead=7))
    with site.borrow_tables().start() as first:
        first.add_service("service", "worker").add_service("service", "beat")
        coming = f"FROM games_daily WHERE date >= '{first.today()['date']}'"
        first.wait_until_ready()
        first.python(
            "from concurrent.futures import ThreadPoolExecutor\n"
            "from games.deals.supply import fill_calendar\n"
            "from tests.support.processes.small_supply import shrink; shrink()\n"
            "list(ThreadPoolExecutor(4).map(lambda _: fill_calendar(seconds=600), range(4)))"
        )
        counts = f"SELECT count(*), count(DISTINCT date), count(DISTINCT deal_id) {coming}"
        assert first.sql(counts) == [(8, 8, 8)]
        assert_nothing_outlives(first, signal.SIGTERM)


def test_a_port_in_use_is_explained(tmp_path):
    site = Site(tmp_path)
    with socket.create_server(("127.0.0.1", site.port)):
        assert "already in use" in refusal(site, "serve", f"--port={site.port}")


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
    assert name in refusal(Site(tmp_path, **{name: value}), "check")


def test_a_database_server_that_is_not_ready_is_explained(tmp_path, postgres):
    url = postgres.new_empty_database()
    assert "kabale migrate" in refusal(Site(tmp_path, DATABASE_URL=url), "service", "beat")
    assert "does not exist" in refusal(Site(tmp_path, DATABASE_URL=f"{url}x"), "migrate")


def test_createsuperuser_works_before_the_first_start(tmp_path):
    site = Site(tmp_path, DJANGO_SUPERUSER_PASSWORD="a long test password")
    site.kabale("createsuperuser", "--no-input", "--username=curator", "--email=")
    assert site.sql("SELECT username, is_staff FROM accounts_player") == [("curator", 1)]
    assert stat.S_IMODE((tmp_path / "data" / "kabale.sqlite3").stat().st_mode) == 0o600


def test_the_migrations_match_the_models(db, capsys):
    call_command("makemigrations", "--check", "--dry-run")
    assert "No changes" in capsys.readouterr().out


def test_the_web_process_runs_due_work_without_a_visitor(live_site):
    due = "'end_race', 0, '2020-01-01 00:00:00'"
    live_site.sql(f"INSERT INTO games_duework (job, subject, due_at) VALUES ({due})")
    wait_for(lambda: not live_site.sql("SELECT 1 FROM games_duework WHERE subject = 0"), "the job")
