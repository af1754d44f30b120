"""Two real tabs go through random mishaps, and every move that a table took must be stored once."""

import random
from collections import Counter, defaultdict
from contextlib import suppress
from typing import NamedTuple

import pytest
from playwright.sync_api import Error

from tests.support.accounts import PASSWORD
from tests.support.browser.tab_fixtures import with_cache_on_and_off
from tests.support.browser.tab_player import DAILY
from tests.support.browser.visitor import BLANK

pytestmark = with_cache_on_and_off

SEEDS = {"cache-on": [5], "cache-off": [6]}
STEPS = 70
STOCK = 16
FREE_PLAY = "/golf/"
ELSEWHERE = "/statistics/"

# One script, so that no reload comes between making the move and reading the table.
TRY_A_MOVE = """(key) => {
  const stock = () => document.querySelectorAll("#board .card[data-pile=s]").length;
  if (!document.querySelector("#board .card")?.offsetParent) return null;
  const before = stock();
  if (key) dispatchEvent(new KeyboardEvent("keydown", { key }));
  const game = document.body.dataset.run ?? JSON.parse(localStorage["kabale.game.golf"]).key;
  return { game, before, after: stock() };
}"""


class Move(NamedTuple):
    """Draws and undos change nothing but the size of the stock."""

    before: int
    after: int


class SharedBrowser:
    """One browser that two people share. Each has a run of today's deal."""

    def __init__(self, arrive, site, seed):
        self.site, self.chance, self.taken = site, random.Random(seed), []
        self.player = player = arrive(BLANK)
        self.runs = {}
        for _ in range(2):
            player.context.clear_cookies()
            player.sign_up().as_bot().start("golf")
            (self.runs[player.email],) = player.run("key")
        # The last one is signed in.
        self.addresses = list(self.runs)
        self.made = defaultdict(list, {run: [] for run in self.runs.values()})
        self.tabs = [player.go(DAILY).page, player.open(DAILY)]
        # The games in which a tab made a move without knowing of another tab's moves.
        self.forked = set()
        self.is_whole = True

    def take_a_step(self):
        weights = {self.move: 24, self.change_tab: 10, self.reload: 1, self.go_and_come_back: 1}
        weights |= {self.change_game: 1, self.close_tab: 1, self.sign_in: 1}
        if self.is_whole:
            weights |= {self.cut: 3, self.go_offline: 3, self.lose_answers: 3}
        else:
            weights |= {self.mend: 4}
        [step] = self.chance.choices(list(weights), list(weights.values()))
        self.taken.append(step.__name__)
        # A page may be offline, or reloading by itself.
        with suppress(Error):
            step()

    def move(self):
        wants_to_undo = self.chance.random() < 0.3
        if not (table := self.find_a_table()):
            return
        key = "z" if table["before"] == 0 or (wants_to_undo and table["before"] < STOCK) else "d"
        tried = self.player.page.evaluate(TRY_A_MOVE, key)
        if tried and tried["after"] != tried["before"]:
            if tried["before"] != self.stock_of(tried["game"]):
                self.forked.add(tried["game"])
            self.made[tried["game"]].append(Move(tried["before"], tried["after"]))
            self.taken.append(f"{tried['game'][:4]} {tried['after']}")

    def stock_of(self, game):
        return self.made[game][-1].after if self.made[game] else STOCK

    def find_a_table(self):
        """The table's state, after a moment for it to catch up. Reloads if there is none."""
        page = self.player.page
        for _ in range(10):
            table = page.evaluate(TRY_A_MOVE, "")
            if table and table["before"] == self.stock_of(table["game"]):
                break
            page.wait_for_timeout(50)
        if table:
            return table
        self.mend()
        self.player.go(FREE_PLAY if page.url.endswith(FREE_PLAY) else DAILY).wait_for_cards()
        return page.evaluate(TRY_A_MOVE, "")

    def change_tab(self):
        self.tabs.reverse()
        self.player.use(self.tabs[-1]).page.bring_to_front()

    def reload(self):
        self.player.page.reload(wait_until="commit")

    def go_and_come_back(self):
        self.player.go(ELSEWHERE).back()

    def change_game(self):
        self.player.go(FREE_PLAY if DAILY in self.player.page.url else DAILY)

    def close_tab(self):
        self.tabs.pop().close()
        try:
            self.player.open(DAILY)
        finally:
            self.tabs.append(self.player.page)

    def sign_in(self):
        self.addresses.reverse()
        self.player.api("DELETE session")
        self.player.api("POST session", email=self.addresses[-1], password=PASSWORD)

    def cut(self):
        self.is_whole = False
        self.player.line.cut()

    def go_offline(self):
        self.is_whole = False
        self.player.go_offline()

    def lose_answers(self):
        self.is_whole = False
        self.player.line.lose_answers("GET /ws/")

    def mend(self):
        self.is_whole = True
        self.player.go_online()

    def end(self):
        """Closes the tables, and has each person open a page that sends what is waiting."""
        self.player.go_online()
        self.player.open(BLANK)
        for tab in self.tabs:
            tab.close()
        self.wait_for_delivery()
        self.sign_in()
        self.wait_for_delivery()

    def wait_for_delivery(self):
        outbox = f"outbox.{self.runs[self.addresses[-1]]}"
        self.player.go(ELSEWHERE).wait_until(
            f"!Object.keys(localStorage).join().includes('{outbox}')"
        )

    def stored(self, game):
        if game not in self.runs.values():
            aside = self.player.stored(f"aside.{game}")
            saved = aside["saved"] if aside else self.player.stored("game.golf")
            steps = saved["log"]["steps"] if saved and saved["key"] == game else []
        else:
            [(log,)] = self.site.sql(f"SELECT log FROM games_run WHERE key = '{game}'")
            steps = [step.partition(":")[2] for step in log.split()]
        moves, stock = [], STOCK
        for step in steps:
            moves.append(Move(stock, stock := stock + (1 if step == "undo" else -1)))
        return moves

    def was_told_of_a_loss(self, game):
        return (self.player.stored(f"news.{game}") or {}).get("message") == "moves_lost"


@pytest.mark.parametrize("turn", range(len(SEEDS["cache-on"])))
def test_every_move_that_a_table_took_is_stored_once_or_its_player_is_told(
    arrive, golf_site, back_forward_cache, turn
):
    shared = SharedBrowser(arrive, golf_site, SEEDS[back_forward_cache][turn])
    for _ in range(STEPS):
        shared.take_a_step()
    shared.end()

    assert any(shared.made.values()), shared.taken
    for game, made in shared.made.items():
        stored, was_told = shared.stored(game), shared.was_told_of_a_loss(game)
        if game in shared.forked:
            # Two tables may have made the same move from the same position, and that is one move.
            assert Counter(stored) <= Counter(made), shared.taken
            assert was_told or set(stored) == set(made), shared.taken
        else:
            assert (stored, was_told) == (made, False), shared.taken
