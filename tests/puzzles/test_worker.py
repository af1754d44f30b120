import itertools
import re
import time
from datetime import timedelta
from types import SimpleNamespace

import pytest

from accounts.players import create_guest
from games.common import days
from games.deals import tasks
from games.freeplay import results
from games.models import Daily, FreeGame, Run
from games.models.puzzle import Mistake, StoredPuzzle
from games.puzzles import mistake_finding, stock, supply
from games.solver import FalseProofError
from games.tactics.puzzle import Puzzle
from tests.support.deals import deciding_line, make_daily, make_deal, start_run
from tests.support.ended_runs import end_run
from tests.support.puzzles import PENGUIN, RIGHT, WRONG, twin

pytestmark = pytest.mark.usefixtures("db", "at_noon")

LONG_ENOUGH = 3600
PROOF = [*PENGUIN.moves, RIGHT, *PENGUIN.wins[RIGHT]]


@pytest.fixture(autouse=True)
def small_stocks(monkeypatch):
    for name in ("FIRST", "LEAD_SPARE", "SPARE"):
        monkeypatch.setattr(stock, name, 2)
    monkeypatch.setattr(supply, "OPENING", 1)
    monkeypatch.setattr(supply, "OPENING_SECONDS", LONG_ENOUGH)
    monkeypatch.setattr(supply, "TURN_SECONDS", 0.2)


def test_a_new_site_has_a_lead_games_puzzle_after_one_round_however_short(settings):
    settings.GAMES = ["penguin", "australian", "golf"]
    tasks.keep_supplied(0)
    assert Daily.objects.filter(date=days.today()).count() == 3
    assert stock.games_on_offer() == ["penguin", "australian"]


def test_mining_stops_when_the_stock_is_full():
    supply.fill(["golf"], seconds=LONG_ENOUGH)
    stored = list(StoredPuzzle.objects.all())
    assert stock.most_needed(["golf"]) is None
    assert all(Puzzle.from_json(each.content).wins for each in stored)
    supply.fill(["golf"], seconds=LONG_ENOUGH)
    assert StoredPuzzle.objects.count() == len(stored)


@pytest.mark.parametrize("game", ["klondike", "yukon"])
def test_a_game_that_gives_nothing_or_fails_is_left_alone(monkeypatch, game):
    def mine(variant, *more):
        if variant.slug == "yukon":
            raise FalseProofError
        return itertools.repeat(None) if variant.slug == "klondike" else map(twin, range(24))

    monkeypatch.setattr(supply, "mine", mine)
    monkeypatch.setattr(supply, "PATIENCE_SECONDS", 0.3)
    supply.fill([game, "penguin"], seconds=LONG_ENOUGH)
    assert stock.games_on_offer() == ["penguin"]


def test_each_rest_in_a_row_is_twice_as_long(monkeypatch, caplog):
    monkeypatch.setattr(supply, "mine", lambda *_: [])
    monkeypatch.setattr(supply, "PATIENCE_SECONDS", 0)
    began = time.monotonic()
    for hours in (0, 23, 25, 25 + 47, 25 + 49):
        clock = SimpleNamespace(monotonic=lambda h=hours: began + 3600 * h, process_time=lambda: 0)
        monkeypatch.setattr(supply, "time", clock)
        supply.fill(["spider4"], seconds=LONG_ENOUGH)
    assert re.findall(r"again in (\d+) h", caplog.text) == ["24", "48", "96"]


def puzzles_deal(**fields):
    return make_deal("penguin", source={"penguin": (" ".join(PENGUIN.deck), PROOF)}, **fields)


def lose_a_run(*steps):
    daily = Daily.objects.create(game="penguin", date=days.today(), deal=puzzles_deal())
    return end_run(start_run(daily), list(steps))


def test_the_position_in_which_a_run_was_lost_becomes_its_players_mistake():
    detour = [PENGUIN.moves[0], "restart", PENGUIN.moves[0], "undo"]
    run = lose_a_run(*detour, *PENGUIN.moves, WRONG, "undo", WRONG)
    mistake_finding.look_through(seconds=LONG_ENOUGH)
    mistake_finding.look_through(seconds=LONG_ENOUGH)

    mistake = Mistake.objects.get()
    assert (mistake.player, mistake.run, mistake.played) == (run.player, run, WRONG)
    assert mistake.step == len(detour) + len(PENGUIN.moves) + 1
    found = Puzzle.from_json(mistake.content)
    assert (found.moves, found.answers) == (PENGUIN.moves, PENGUIN.answers)


def test_a_lost_free_game_gives_a_mistake_unless_it_is_old(time_machine):
    facts = {"deal": puzzles_deal(is_public=True), "ms": 1, "assisted": False}
    facts |= {"player": create_guest(), "moves": [*PENGUIN.moves, WRONG]}
    results.record(key="a" * 32, **facts)
    time_machine.shift(timedelta(days=31))
    game = results.record(key="b" * 32, **facts)
    mistake_finding.look_through(seconds=LONG_ENOUGH)
    assert Mistake.objects.get().free_game == game


def test_a_clean_win_and_a_run_in_progress_give_none():
    daily = make_daily("penguin")
    won, playing = end_run(start_run(daily), deciding_line("penguin")), start_run(daily)
    mistake_finding.look_through(seconds=LONG_ENOUGH)
    assert not Mistake.objects.exists()
    assert dict(Run.objects.values_list("pk", "is_searched")) == {won.pk: True, playing.pk: False}


def test_a_game_that_no_longer_replays_does_not_hold_up_the_others():
    run = lose_a_run(*PENGUIN.moves, WRONG)
    facts = {"is_won": False, "assisted": False, "ms": 1, "moves": 1, "line": "s-w"}
    FreeGame.objects.create(key="a" * 32, player=run.player, deal=run.deal, **facts)
    mistake_finding.look_through(seconds=LONG_ENOUGH)
    assert (Mistake.objects.get().run, FreeGame.objects.get().is_searched) == (run, True)


def test_a_player_who_is_deleted_during_the_search_gets_no_mistake(monkeypatch):
    run, real = lose_a_run(*PENGUIN.moves, WRONG), mistake_finding.puzzle_of

    def deleting(*arguments):
        run.player.delete()
        return real(*arguments)

    monkeypatch.setattr(mistake_finding, "puzzle_of", deleting)
    mistake_finding.look_through(seconds=LONG_ENOUGH)
    assert not Mistake.objects.exists()
