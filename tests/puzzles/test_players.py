"""Puzzles follow their player: through a merge, an export, a deletion and onto a profile."""

from datetime import timedelta

import pytest

from accounts import personal_data
from accounts.guests import merging
from accounts.models import Player
from accounts.players import create_guest
from games.health import cleanup
from games.models.puzzle import Mistake, PuzzleRecord, PuzzleTry, Rush, StoredPuzzle
from games.puzzles import tries
from tests.support.puzzles import RIGHT, make_mistake, rush_of, stock_up

pytestmark = pytest.mark.usefixtures("db", "at_noon")


def solve(player, puzzles):
    for puzzle in puzzles:
        tries.count(player=player, puzzle=puzzle, move=RIGHT, is_solved=True)
    return PuzzleRecord.objects.get(player=player)


@pytest.mark.parametrize("at_once", [1, 100])
def test_a_merge_keeps_the_rating_with_more_tries_and_the_best_rush(at_once, monkeypatch, commits):
    monkeypatch.setattr(merging, "GAMES_AT_ONCE", at_once)
    puzzles, guest, account = stock_up(12), create_guest(), create_guest()
    rush_of(account, score=3), solve(account, puzzles[:1])
    kept = solve(guest, puzzles)
    latest, mistake = rush_of(guest, score=1), make_mistake(guest)
    merging.merge(guest=guest, into=account)
    record = PuzzleRecord.objects.get(player=account)
    assert (record.mu, record.tries, record.seen, record.best_rush) == (kept.mu, 12, 12, 3)
    assert (Rush.objects.get(player=account), account.mistakes.get()) == (latest, mistake)
    assert (account.puzzle_tries.count(), Player.objects.count()) == (12, 1)


def test_an_export_has_the_players_puzzles_and_a_deletion_leaves_only_the_stock(monkeypatch):
    monkeypatch.setattr(personal_data, "GAMES_AT_ONCE", 1)
    player = create_guest()
    record = solve(player, stock_up(8))
    rush_of(player, score=2), make_mistake(player)
    data = personal_data.export(player)
    assert [(each["rating"], each["best_rush"]) for each in data["puzzle_ratings"]] == [
        (record.value, 2)
    ]
    assert [len(data[part]) for part in ("puzzle_tries", "last_rush", "mistakes")] == [8, 1, 1]
    personal_data.erase(player)
    assert not any(model.objects.exists() for model in (PuzzleRecord, PuzzleTry, Rush, Mistake))
    assert StoredPuzzle.objects.count() == 8


def test_an_abandoned_guest_is_forgotten_unless_on_the_board_of_rushes(time_machine):
    solve(create_guest(), stock_up(8))
    listed = rush_of(create_guest(), score=1).player
    time_machine.shift(timedelta(days=500))
    cleanup.forget_abandoned_guests()
    assert list(Player.objects.all()) == [listed]


def test_the_profiles_show_the_rating_of_one_who_has_played_nothing_else(client, guest):
    record = solve(guest, stock_up(1))
    for path in ("/profile/", "/players/Visitor/"):
        assert f"<b>{record.value}<span" in client.get(path).text
