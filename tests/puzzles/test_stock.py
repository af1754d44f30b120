from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.players import create_guest
from games.models.puzzle import PuzzleRecord
from games.puzzles import stock
from tests.support.puzzles import PENGUIN, stock_up, twin

pytestmark = pytest.mark.usefixtures("each_database", "db", "at_noon")

GAMES = ["yukon", "penguin", "australian"]


def test_a_puzzle_is_stored_once():
    assert stock.add(PENGUIN).rating == PENGUIN.rating
    assert stock.add(replace(PENGUIN, rating=1)) is None


def test_the_first_puzzles_are_rated_and_then_some_go_offline():
    uses = "".join(stock.add(twin(n)).use[0] for n in range(20))
    assert uses == "r" * stock.FIRST + "orrrorrr"


def test_the_puzzles_of_one_deal_have_one_use():
    stock_up(stock.FIRST)
    offline = twin(stock.FIRST)
    earlier = replace(offline, moves=offline.moves[:-1])
    assert [stock.add(each).use for each in (offline, earlier)] == ["offline", "offline"]


def test_only_games_with_a_rated_puzzle_are_offered(settings):
    assert stock.games_on_offer() == []
    stock_up(1, "australian"), stock_up(1, "yukon"), stock_up(1, use="offline")
    settings.GAMES = ["penguin", "australian"]
    assert stock.games_on_offer() == ["australian"]


def test_lead_games_are_needed_first_and_then_empty_ones(monkeypatch):
    monkeypatch.setattr(stock, "FIRST", 2)
    stock_up(2), stock_up(1, "australian")
    assert stock.most_needed(GAMES) == "australian"
    stock_up(1, "australian", first=1)
    assert stock.most_needed(GAMES) == "yukon"


def test_a_keen_player_makes_a_full_game_needed_again_up_to_a_cap(monkeypatch, time_machine):
    for name in ("FIRST", "LEAD_SPARE"):
        monkeypatch.setattr(stock, name, 3)
    stock_up(3)
    assert stock.most_needed(["penguin"]) is None
    keen = {"player": create_guest(), "game": "penguin", "seen": 1, "tried_at": timezone.now()}
    PuzzleRecord.objects.create(**keen)
    assert stock.most_needed(["penguin"]) == "penguin"
    with monkeypatch.context() as capped:
        capped.setattr(stock, "MOST", 3)
        assert stock.most_needed(["penguin"]) is None
    time_machine.shift(timedelta(days=15))
    assert stock.most_needed(["penguin"]) is None
