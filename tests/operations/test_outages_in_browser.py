"""Two Daphnes, the workers, PostgreSQL and Redis, each failing in turn while people play."""

import json
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from games.engine import play_line
from tests.support.browser.tab_player import count
from tests.support.browser.visitor import BLANK, PHONE
from tests.support.deals import KNOWN, deciding_line
from tests.support.positions import dealt
from tests.support.processes.programs import wait_for
from tests.support.processes.regular import Regular
from tests.support.processes.site import Site, small_supply

GAME = "penguin"
LINE = deciding_line(GAME)
BEFORE_THE_WIN = play_line(dealt(GAME, KNOWN[GAME][0]), LINE[:-1])


@pytest.fixture(scope="module")
def sites(tmp_path_factory, postgres, redis_server):
    urls = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis_server.new_database()}
    folder = tmp_path_factory.mktemp("faults")
    first = Site(folder, KABALE_GAMES=GAME, KABALE_RATE_LIMITS="on", **urls).seed(GAME)
    with first, Site(folder, **first.environment) as second:
        first.add_service("service", "hints").start_web()
        yield first, second.start_web()
        recount = "from leaderboards.boards.recount import differences; print(differences())"
        assert first.python(recount) == "[]\n"


class Crowd:
    """Bots on both servers, and a browser on the first that is one move from its win."""

    def __init__(self, sites, new_bot, visit):
        self.site = sites[0]
        self.regulars = [
            Regular(new_bot(self.site), order, GAME, LINE) for order in (sites, sites[::-1]) * 2
        ]
        self.twin = new_bot(self.site)
        self.twin.start(GAME).play(LINE[:-1])
        self.player = visit(
            self.site, BLANK, size=PHONE, reduced_motion="reduce", **self._as_twin()
        )
        self.player.page.goto(f"{self.site.url}/{GAME}/daily/")
        self.player.wait_for_cards()
        self.keep_playing()

    def _as_twin(self):
        cookies = [
            {"name": name, "value": value, "url": self.site.url}
            for name, value in self.twin.http.cookies.items()
        ]
        kept = [{"name": "kabale.preferences", "value": json.dumps({"autoplay": False})}]
        origins = [{"origin": self.site.url, "localStorage": kept}]
        return {"storage_state": {"cookies": cookies, "origins": origins}}

    def keep_playing(self):
        for regular in self.regulars:
            regular.wait_for_progress()

    def win_in_the_browser(self):
        self.player.make_move(BEFORE_THE_WIN, LINE[-1])

    def win_and_be_told_to_wait(self):
        self.win_in_the_browser()
        expect(self.player.page.get_by_text("You did it!")).to_be_visible()

    def finish_with_nothing_lost(self):
        expect(self.player.page.get_by_role("heading", name="You won!")).to_be_visible()
        for regular in self.regulars:
            regular.win()
            assert regular.lost == []
        logs = dict(self.site.sql("SELECT key, log FROM games_run"))
        played = {self.twin.run["id"]: LINE} | {each.key: each.steps for each in self.regulars}
        for key, steps in played.items():
            assert [step.split(":")[1] for step in logs[key].split()] == steps
        recount = self.site.sql(
            "SELECT key FROM games_run WHERE status = 'won' ORDER BY ms, moves, finished_at"
        )
        board = self.twin.board(GAME)
        shown = [(entry["rank"], entry["run"]) for entry in board["entries"]]
        assert shown == [(rank, key) for rank, (key,) in enumerate(recount, start=1)]
        assert board["total"] == len(recount)


@pytest.fixture
def mid_run(sites, new_bot, visit):
    @contextmanager
    def mid_run():
        crowd = Crowd(sites, new_bot, visit)
        try:
            yield crowd
            crowd.finish_with_nothing_lost()
        finally:
            for regular in crowd.regulars:
                regular.dismiss()

    return mid_run


def test_a_daphne_is_killed(sites, mid_run):
    with mid_run() as crowd:
        sites[0].kill()
        try:
            crowd.win_and_be_told_to_wait()
            crowd.keep_playing()
        finally:
            sites[0].start_web()


def test_a_daphne_is_stopped_for_a_new_release(sites, mid_run):
    with mid_run() as crowd:
        line = crowd.twin.connect()
        sites[0].process.terminate()
        try:
            assert sites[0].process.wait() == 0
            wait_for(lambda: line.socket.close_code, "the close")
            assert line.socket.close_code == 4503
            crowd.win_and_be_told_to_wait()
            crowd.keep_playing()
        finally:
            sites[0].start_web()


def test_postgresql_restarts(postgres, mid_run):
    with mid_run() as crowd:
        postgres.stop()
        try:
            crowd.win_and_be_told_to_wait()
        finally:
            postgres.start()


def test_writes_fail_while_reads_work(sites, mid_run):
    with mid_run() as crowd:
        sites[0].sql("ALTER TABLE games_run ADD CONSTRAINT broken CHECK (false) NOT VALID")
        try:
            crowd.win_and_be_told_to_wait()
        finally:
            sites[0].sql("ALTER TABLE games_run DROP CONSTRAINT broken")


def test_redis_goes_away_comes_back_and_is_flushed(sites, redis_server, mid_run, new_bot):
    def verdict():
        line.send(type="hint")
        return line.receive("hint")["verdict"]

    def leave_the_last_hint():
        line.play(["restart", "t1-c1", f"c1-c{next(cells)}"], line.sync()["seq"] + 1)

    cells = iter(range(2, 8))
    with mid_run() as crowd:
        redis_server.stop()
        try:
            line = new_bot(sites[1]).start(GAME)
            leave_the_last_hint()
            assert verdict() == "unknown"
            crowd.keep_playing()
            crowd.win_in_the_browser()
            expect(crowd.player.page.get_by_role("heading", name="You won!")).to_be_visible()
        finally:
            redis_server.start()
        wait_for(lambda: verdict() != "unknown", "the hint worker to find Redis again")
        redis_server.flush()
        leave_the_last_hint()
        wait_for(lambda: verdict() != "unknown", "a hint after the flush")


def test_a_worker_is_killed_mid_solve_and_two_beats_still_give_each_day_one_deal(sites, mid_run):
    environment = sites[0].environment | small_supply(days_ahead=7)
    with mid_run() as crowd, Site(sites[0].folder, **environment) as site:
        for regular in crowd.regulars:
            regular.seconds_between_bursts = 1  # which leaves the CPU to the worker
        site.add_service("service", "beat").add_service("service", "worker")
        wait_for(lambda: count(site, "games_deal") > 3, "the worker to be solving", 600)
        site.services[-1].kill()
        crowd.win_in_the_browser()
        site.add_service("service", "beat").add_service("service", "worker")
        wait_for(lambda: count(site, "games_daily") > 7, "a week of deals", 600)
    counts = "SELECT count(*), count(DISTINCT date), count(DISTINCT deal_id) FROM games_daily"
    assert len(set(site.sql(counts)[0])) == 1
    assert count(site, "games_deal WHERE verdict = 'won'") == count(site, "games_proveddeal")
