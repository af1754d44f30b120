"""A club's evening on real processes, with scripted entrants, two browsers and mishaps."""

import csv
import subprocess
import sys
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import pytest
from playwright.sync_api import expect

from games.engine import History, progress
from games.models.run import read_steps
from tests.support.browser.axe import check_with_axe
from tests.support.browser.visitor import PHONE, on_screen
from tests.support.deals import deciding_line
from tests.support.positions import dealt
from tests.support.processes.programs import wait_for
from tests.support.processes.site import Site

SCRIPTED = 40
# Wins every round, so that the order in which the others end cannot change who leads.
CHAMPION = 6
# The stock has the Golf deals. Penguin's must be proved while the worker is busy.
SET_UP = """
from config.celery import app
from tests.support import deals, duels
deals.make_daily("golf"), duels.stock_up(2)
app.send_task("search")
"""
# The site's own worker, with one more task: one that keeps it for the whole evening.
WORKER = """
import pathlib, time
from celery import shared_task
from config.cli import main

@shared_task(name="search")
def search():
    pathlib.Path("searching").touch()
    time.sleep(3600)

main()
"""
HOLD_THE_LAST_WIN = f"""
UPDATE games_run SET review = 'held'
  WHERE id = (SELECT max(id) FROM games_run WHERE status = 'won');
UPDATE games_score SET outcome = 'held'
  WHERE run_id IN (SELECT id FROM games_run WHERE review = 'held');
UPDATE games_entrant SET wins = wins - 1 WHERE name = 'Script {CHAMPION}';
UPDATE games_tournament SET version = version + 1
"""
REPLAYS = "(game) => JSON.parse(window['rule-file']?.textContent ?? '{}').slug === game"
# The big screen shows the podium and one page of the rest.
SHOWS = """([table, least]) => {
  const parts = [".place", ".who", ".score"];
  const rows = [...document.querySelectorAll("#podium li, #entrants li")]
    .map((row) => parts.map((part) => row.querySelector(part).textContent).join("|"));
  return new Set(rows).size >= least && rows.every((row) => table.includes(row));
}"""


@pytest.fixture
def club_site(tmp_path, postgres, redis_server):
    backend = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis_server.new_database()}
    with Site(tmp_path, KABALE_GAMES="golf,penguin", **backend) as site:
        site.python(SET_UP)
        command = [sys.executable, "-c", WORKER, "service", "worker"]
        site.services.append(subprocess.Popen(command, env=site.environment, cwd=tmp_path))
        yield site.add_service("service", "hints").start_web()


class Room:
    """The scripted entrants, who read each deal's proof behind the site's back."""

    def __init__(self, site, key, new_bot):
        self.site, self.route, self._new_bot = site, f"tournaments/{key}", new_bot
        self.bots, self.lines = [], []

    def arrive(self, number):
        bot = self._new_bot(self.site)
        bot.http.post(f"{self.route}/entry", json={"name": f"Script {number}"}).raise_for_status()
        self.bots.append(bot)

    def view(self):
        return self.bots[0].http.get(self.route).json()

    def open_round(self, number):
        opens_at = wait_for(lambda: self.view()["rounds"][number - 1]["opens_at"], "the countdown")
        self.opened = datetime.fromisoformat(opens_at).timestamp()
        [(game, deck, proof)] = self.site.sql(
            "SELECT games_deal.game, deck, proof FROM games_round"
            " JOIN games_deal ON games_deal.id = deal_id"
            f" JOIN games_proveddeal ON deal_ptr_id = deal_id WHERE games_round.number = {number}"
        )
        self.opening, self.line = dealt(game, deck), deciding_line(game, deck, proof.split())
        for bot in self.bots:
            bot.run = bot.http.post(f"{self.route}/run?early=true").raise_for_status().json()
        self.connect()
        assert time.time() >= self.opened

    def connect(self):
        with ThreadPoolExecutor(len(self.bots)) as pool:
            self.lines = list(pool.map(lambda bot: bot.connect(), self.bots))

    def finish(self, winners, absent=0):
        """The winners play the whole line. The others give up at different points."""
        for n, socket in list(enumerate(self.lines))[absent:]:
            done = socket.state["seq"]
            socket.play(self.line[done : None if n in winners else n % 9 + done], done + 1)
            if n in winners:
                socket.receive("won")
            else:
                socket.send(type="give_up")
                socket.receive("state")


def recount(site):
    """The table by the written rules, from nothing but the runs' logs."""
    orders, totals = (
        defaultdict(list),
        {name: [0, 0, 0] for (name,) in site.sql("SELECT name FROM games_entrant")},
    )
    for number, name, game, deck, log, status, review, ms, moves in site.sql(
        "SELECT games_round.number, games_entrant.name, games_deal.game, deck, log, status,"
        " games_run.review, ms, moves FROM games_run JOIN games_round ON games_round.id = round_id"
        " JOIN games_deal ON games_deal.id = deal_id JOIN games_entrant USING (player_id)"
        " WHERE seq > 0"
    ):
        history, reached = History(dealt(game, deck)), [(0, 0)]
        for step in read_steps(log):
            history.step(step.text)
            reached.append((-progress(history.position), step.ms))
        furthest = (-100, ms) if status == "won" else min(reached)
        orders[number].append(
            ((0, ms, moves) if status == "won" and review != "held" else (1, *furthest), name)
        )
    for order in orders.values():
        for key, name in order:
            is_win = key[0] == 0
            totals[name][0] -= 1 + sum(other > key for other, _ in order) + is_win
            totals[name][1] -= is_win
            totals[name][2] += key[1] * is_win
    place = {
        name: 1 + sum(other < own for other in totals.values()) for name, own in totals.items()
    }
    return sorted((str(place[name]), name, str(-own[0])) for name, own in totals.items())


def give_up(visitor, menu="Menu", label="Give up"):
    visitor.press(menu), visitor.press(label), visitor.press(label)


def test_every_screen_ends_on_the_table_that_a_recount_gives(club_site, visit, new_bot):
    site = club_site
    laptop = visit(site, "/tournaments/new/")
    desk = laptop.page
    desk.get_by_label("Name", exact=True).fill("Friday <b>")
    for number, game in enumerate(["golf", "golf", "penguin"]):
        desk.locator("[name=game]").nth(number).select_option(game)
    check_with_axe(desk)
    laptop.press("Create")
    laptop.press("Play too")
    desk.get_by_label("Your name").fill("Director")
    laptop.press("Join")
    key = desk.url.split("/")[-2]
    site.sql("UPDATE games_tournament SET break_seconds = 5")
    phone = visit(site, f"/sv/tournaments/{key}/", size=PHONE)
    phone.page.get_by_label("Ditt namn").fill("Åsa")
    phone.press("Gå med")
    screen = visit(site, f"/tournaments/{key}/screen/", size=(1920, 1080)).page
    wait_for((site.folder / "searching").exists, "the long search")
    laptop.press("Start now")
    room = Room(site, key, new_bot)
    for number in range(SCRIPTED - 1):
        room.arrive(number)

    # Round 1: the web process is killed with everyone in the middle of a game.
    room.open_round(1)
    for visitor in laptop, phone:
        visitor.wait_for_cards()
        reached = visitor.make_moves(room.opening, room.line[:2])
        assert visitor.steps() == room.line[:2]
    for socket in room.lines:
        socket.play(room.line[:5])
    expect(screen.locator("#entrants [data-status=playing]")).to_have_count(SCRIPTED + 1)
    assert " ".join(room.opening.deck) not in screen.content()
    assert screen.locator("#board .card").count() == 0
    site.kill(), site.start_web()
    room.connect()
    assert {socket.state["seq"] for socket in room.lines} == {5}
    laptop.wait_until("wire.heard.filter(({ type }) => type === 'state').length > 1")
    expect(desk.locator("#notice")).to_be_empty()
    assert laptop.piles() == on_screen(reached)
    laptop.make_moves(reached, room.line[2:])
    room.finish(winners=range(0, SCRIPTED, 3))
    expect(desk.locator("#own-news")).to_contain_text("You won in")
    give_up(phone, "Meny", "Ge upp")

    # Round 2: one more arrives, and the phone drops out and goes on playing.
    wait_for(lambda: room.view()["rounds"][0]["is_closed"], "the first round's end")
    room.arrive(SCRIPTED - 1)
    room.open_round(2)
    phone.wait_for_cards(), laptop.wait_for_cards()
    assert phone.piles() == on_screen(room.opening)
    phone.context.set_offline(True)
    expect(phone.page.locator("#notice")).not_to_be_empty()
    phone.piles()  # the notice moves the cards
    phone.make_move(room.opening, room.line[0])
    expect(phone.page.locator("#move-count")).to_have_text("1")
    room.finish(winners={CHAMPION, SCRIPTED - 1})
    give_up(laptop)
    expect(screen.locator("#entrants-title")).to_have_text(f"{SCRIPTED + 1} of {SCRIPTED + 2} done")
    phone.context.set_offline(False)
    wait_for(
        lambda: site.sql("SELECT 1 FROM games_run WHERE status = 'playing' AND seq = 1"), "its move"
    )
    give_up(phone, "Meny", "Ge upp")

    # Round 3 is another game, and runs to its limit, which is shortened for the test.
    room.open_round(3)
    phone.wait_for_cards(), laptop.wait_for_cards()
    room.finish(winners={CHAMPION}, absent=1)
    site.sql(
        f"UPDATE games_round SET seconds = {int(time.time() - room.opened) + 1} WHERE number = 3"
    )
    expect(desk.locator("#headline")).to_have_text("The tournament is over")

    # The screen replays the champion's best win that counts.
    site.sql(HOLD_THE_LAST_WIN)
    screen.wait_for_function(REPLAYS, arg="golf")
    laptop.press("Let it count")
    screen.wait_for_function(REPLAYS, arg="penguin")

    table = recount(site)
    assert len(table) == SCRIPTED + 2
    assert site.services[0].poll() is None, "the worker is still searching"
    sheet = csv.reader(room.bots[0].http.get(f"{room.route}/results.csv").text.splitlines()[1:])
    assert sorted(tuple(row[:3]) for row in sheet) == table
    for view in room.view(), room.bots[1].connect(room.view()["socket"]).state:
        assert (
            sorted(
                (str(row["place"]), row["name"], str(row["points"])) for row in view["standings"]
            )
            == table
        )
    for page, least in (desk, len(table)), (phone.page, len(table)), (screen, 4):
        page.wait_for_function(SHOWS, arg=[["|".join(row) for row in table], least])
    expect(screen.locator("#podium .place").first).to_have_text("1")
    expect(screen.locator("#podium .who").first).to_have_text(f"Script {CHAMPION}")
    expect(screen.locator("#board .card").first).to_be_visible()
    check_with_axe(desk)
