from datetime import timedelta

import pytest

from games.common import days
from games.models import Daily
from games.models.copying import ShownLine
from games.models.puzzle import Mistake, PuzzleRecord
from games.puzzles import mistakes
from tests.support import duels
from tests.support.accounts import send
from tests.support.deals import make_deal, start_run
from tests.support.ended_runs import end_run
from tests.support.puzzles import IDLE, KNOWN, PENGUIN, RIGHT, WRONG, make_mistake

pytestmark = pytest.mark.usefixtures("db", "at_noon")


def due(client, game="penguin"):
    puzzle = client.get(f"/api/v1/puzzles/{game}/mistakes/next").json()["puzzle"]
    return puzzle and puzzle["id"]


def attempt(client, mistake, move):
    return send(client, f"POST mistakes/{mistake.key}/tries", move=move)


def test_a_missed_mistake_rests_and_comes_back_until_it_is_solved(client, guest, time_machine):
    mistake = make_mistake(guest)
    assert attempt(client, mistake, IDLE).json()["solution"] is None
    for rest in mistakes.RESTS:
        assert due(client) == mistake.key
        reply = attempt(client, mistake, WRONG).json()
        assert (reply["next"]["puzzle"], bool(reply["next"]["comes_back_at"])) == (None, True)
        attempt(client, mistake, RIGHT)  # from a second tab, with the answer known
        time_machine.shift(rest - timedelta(minutes=1))
        assert due(client) is None
        time_machine.shift(timedelta(minutes=1))
    assert "/penguin/puzzles/mistakes/" in client.get("/puzzles/").text
    assert attempt(client, mistake, RIGHT).json()["verdict"] == "right"
    time_machine.shift(timedelta(days=9))
    assert due(client) is None
    assert "/penguin/puzzles/mistakes/" not in client.get("/puzzles/").text
    assert not PuzzleRecord.objects.exists()


def test_its_game_and_the_move_played_are_told_only_after_the_try(client, guest):
    mistake = make_mistake(guest, puzzle=KNOWN["yukon"])
    assert mistake.played not in client.get("/api/v1/puzzles/yukon/mistakes/next").text
    reply = attempt(client, mistake, mistake.played).json()
    source = {"kind": "free", "id": mistake.free_game.key, "date": "2027-01-13"}
    assert reply["source"] == source | {"played": mistake.played}
    # There is no short proof to play out, so the move is set against the win.
    loss = reply["solution"]["losses"][mistake.played]
    assert not loss["line"]
    assert "the win" in loss["reason"].lower()


def test_a_mistake_goes_with_its_game(guest):
    make_mistake(guest).free_game.delete()
    assert not Mistake.objects.exists()


def test_an_open_daily_shows_one_move_of_a_win(client, guest, time_machine, settings):
    settings.FAIR_PLAY = True
    win = (" ".join(PENGUIN.deck), [*PENGUIN.moves, RIGHT, *PENGUIN.wins[RIGHT]])
    deal = make_deal("penguin", source={"penguin": win})
    daily = Daily.objects.create(game="penguin", date=days.today(), deal=deal)
    mistake = make_mistake(guest, end_run(start_run(daily, guest), []))
    assert attempt(client, mistake, None).json()["solution"]["wins"][RIGHT]["line"] == []
    assert ShownLine.objects.count() == 1
    time_machine.shift(timedelta(days=2))
    assert len(attempt(client, mistake, None).json()["solution"]["wins"][RIGHT]["line"]) == 5


def test_a_duels_mistake_waits_while_its_cards_could_help_the_rival(client, guest):
    duels.stock_up(1)
    own, rivals = duels.meet(guest, duels.established())
    duels.give_up(own)
    mistake = make_mistake(guest, own.run)
    assert (due(client), attempt(client, mistake, RIGHT).status_code) == (None, 403)
    duels.give_up(rivals)
    assert due(client) == mistake.key
