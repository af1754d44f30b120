"""A web process whose PostgreSQL or Redis is paused, restarted or unable to write."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
import redis
from websockets.exceptions import ConnectionClosed

from tests.support.deals import deciding_line
from tests.support.processes.programs import wait_for
from tests.support.processes.site import Site

LINE = deciding_line("australian")
# So many that, if each waited in turn for the paused service, the last would time out.
CROWD = 80


@pytest.fixture(scope="module")
def live_site(tmp_path_factory, postgres, redis_server):
    servers = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis_server.new_database()}
    with Site(tmp_path_factory.mktemp("site"), KABALE_RATE_LIMITS="on", **servers) as live_site:
        yield live_site.seed("australian").start_web()
        assert "Traceback" not in live_site.log


def at_once(ask, questions):
    with ThreadPoolExecutor(len(questions)) as threads:
        return list(threads.map(ask, questions))


def test_with_redis_paused_pages_and_moves_go_on_and_hints_are_guesses(
    live_site, redis_server, bot, new_bot
):
    def ended_run():
        other = new_bot(live_site)
        line = other.start("australian")
        line.send(type="give_up")
        line.receive("state")
        return other

    def analyse(asker):
        return asker.http.post(f"analyses/{asker.run['id']}").json()["status"]

    askers, line = [ended_run() for _ in range(7)], bot.start("australian")
    assert analyse(askers.pop()) == "working"  # which leaves a connection to Redis open
    with redis_server.paused():
        assert at_once(analyse, askers[1:]) == ["working"] * 5
        assert bot.http.get(f"{live_site.url}/healthz").status_code == 200
        line.play(["s-w", "undo", *["s-w"] * 4])
        line.send(type="hint")
        assert line.receive("hint")["verdict"] == "unknown"
        assert new_bot(live_site).start("australian").state["seq"] == 0

    queue = redis.Redis.from_url(live_site.environment["REDIS_URL"])
    before = queue.llen("hints")
    analyse(askers[0])
    assert queue.llen("hints") > before


def test_with_postgresql_paused_everyone_is_told_to_come_back(live_site, postgres, bot):
    line = bot.start("australian")
    line.play(LINE[:1])
    paths = ["/healthz", *["/", "/api/v1/today"] * (CROWD // 2)]
    with postgres.paused():
        line.move(2, LINE[1])
        answers = at_once(lambda path: bot.http.get(live_site.url + path), paths)
        assert {answer.status_code for answer in answers} == {503}
        assert "could not be stored" in line.receive("error")["reason"]
        with pytest.raises(ConnectionClosed, match="4503"):
            line.receive()
    assert bot.http.get("today").status_code == 200
    bot.connect().play(LINE[1:3], first_seq=2)


def test_after_a_restart_of_postgresql_the_first_request_and_move_go_through(
    live_site, postgres, bot
):
    def fill_the_pool():
        at_once(bot.http.get, ["today"] * 12)
        others = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
        return live_site.sql(others)[0][0] > 4

    line = bot.start("australian")
    line.play(LINE[:1])
    wait_for(fill_the_pool, "several connections")
    postgres.stop()
    postgres.start()
    assert bot.http.get("today").status_code == 200
    line.play(LINE[1:2], first_seq=2)


def test_a_database_that_answers_and_takes_no_writes_is_not_healthy(live_site, postgres, bot):
    def set_read_only(value):
        with psycopg.connect(live_site.environment["DATABASE_URL"], autocommit=True) as connection:
            connection.execute(f"ALTER SYSTEM SET default_transaction_read_only = {value}")
            connection.execute("SELECT pg_reload_conf()")

    set_read_only("on")
    try:
        wait_for(lambda: not live_site.is_healthy(), "the health check to fail")
        assert bot.http.get("today").status_code == 200
    finally:
        set_read_only("off")
    wait_for(live_site.is_healthy, "the health check to pass")
    wait_for(lambda: live_site.sql("SHOW transaction_read_only") == [("off",)], "writes")
