from datetime import timedelta

import pytest
from django.test import Client

from accounts.models import Player
from games.models.puzzle import PuzzleRecord, Rush
from games.puzzles import rush
from tests.support.accounts import as_guest, send
from tests.support.puzzles import IDLE, RIGHT, WRONG, rush_of, stock_up

pytestmark = pytest.mark.usefixtures("db")


@pytest.fixture(autouse=True)
def puzzles(db, time_machine):
    time_machine.move_to("2027-01-13 12:00 +0000", tick=False)
    return stock_up(10)


def start(client, game="penguin"):
    return send(client, f"POST puzzles/{game}/rush").json()


def answer(client, state, move, number=None):
    route = f"POST rushes/{state['id']}/answers"
    reply = send(client, route, number=number or state["number"], move=move).json()
    return reply["verdict"], reply["rush"]


def test_a_rush_goes_from_easy_to_hard_and_ends_when_no_puzzle_is_left(client, puzzles):
    ratings, state = [], start(client)
    assert "id" not in state["puzzle"]
    by_deck = {each.content["deck"]: each.rating for each in puzzles}
    while state["puzzle"]:
        ratings.append(by_deck[state["puzzle"]["deck"]])
        _, state = answer(client, state, RIGHT)
    assert sorted(ratings) == sorted(by_deck.values())
    assert ratings[0] <= 1000
    assert sum(ratings[:5]) < sum(ratings[5:])
    assert (state["ending"], state["score"], start(client)["best_before"]) == ("early", 10, 10)


def test_a_miss_costs_time_and_the_third_ends_it_and_only_then_are_solutions_sent(client):
    state = start(client)
    for left in (170_000, 160_000):
        verdict, state = answer(client, state, WRONG)
        assert (verdict, state["ms_left"], state["missed"]) == ("wrong", left, [])
    _, state = answer(client, state, WRONG)
    assert (state["ending"], state["puzzle"]) == ("misses", None)
    assert [list(each["solution"]["wins"]) for each in state["missed"]] == [[RIGHT]] * 3


def test_only_the_first_answer_to_a_puzzle_counts_and_none_can_be_skipped(client):
    state = start(client)
    assert answer(client, state, IDLE) == ("idle", state)
    assert answer(client, state, RIGHT, number=2) == ("late", state)
    assert answer(client, state, WRONG) == answer(client, state, RIGHT)


def test_an_answer_after_the_time_counts_for_nothing(client, time_machine):
    state = start(client)
    time_machine.shift(rush.LENGTH - timedelta(milliseconds=1))
    _, state = answer(client, state, RIGHT)
    time_machine.shift(timedelta(milliseconds=1))
    verdict, state = answer(client, state, RIGHT)
    assert (verdict, state["ending"], state["score"]) == ("late", "time", 1)
    assert PuzzleRecord.objects.get().best_rush == 1


def test_there_is_one_rush_at_a_time_and_it_survives_a_reload(client, time_machine):
    stock_up(8, "australian")
    state = start(client)
    time_machine.shift(timedelta(seconds=30))
    assert start(client, "australian") == state | {"ms_left": 150_000}
    assert state["id"] in client.get("/australian/puzzles/rush/", follow=True).text
    assert send(client, f"DELETE rushes/{state['id']}").json()["ending"] == "early"
    assert start(client, "australian")["game"] == "australian"
    assert client.get(f"/api/v1/rushes/{state['id']}").status_code == 404


def test_too_small_a_stock_gives_no_rush_and_makes_no_guest(client):
    stock_up(rush.FEWEST_PUZZLES - 1, "australian")
    assert send(client, "POST puzzles/australian/rush").status_code == 425
    assert not Player.objects.exists()
    page = client.get("/puzzles/").text
    assert "/penguin/puzzles/rush/" in page
    assert "/australian/puzzles/rush/" not in page


def test_a_rush_neither_rates_nor_dodges_a_puzzle_of_the_stream(client, guest):
    waiting = send(client, "POST puzzles/penguin/next").json()["puzzle"]
    assert rush_of(guest, score=9).current is None
    turn = send(client, "POST puzzles/penguin/next").json()
    assert (turn["puzzle"], turn["me"]["rating"]) == (waiting, 1000)
    reply = send(client, "POST puzzles/penguin/tries", puzzle=waiting["id"], move=RIGHT).json()
    assert not reply["next"]["puzzle"]["is_rated"]


def test_a_worse_rush_leaves_the_best(guest):
    rush.give_up(rush_of(guest, score=2))
    rush_of(guest, score=1)
    assert (PuzzleRecord.objects.get().best_rush, Rush.objects.get().score) == (2, 1)


def test_the_board_shares_ranks_and_leaves_out_the_hidden_and_the_banned(time_machine):
    scores = {"Asta": 2, "Bo": 3, "Cleo": 2, "Hilda": 4, "Knut": 5, "Nils": 0}
    clients = {name: Client() for name in scores}
    for name, score in scores.items():
        rush_of(as_guest(clients[name], name), score)
        time_machine.shift(timedelta(seconds=1))
    Player.objects.filter(name="Hilda").update(is_hidden=True)
    Player.objects.filter(name="Knut").update(is_banned=True)
    board = clients["Hilda"].get("/api/v1/puzzles/penguin/rush/board").json()
    listed = [tuple(entry.values()) for entry in board["entries"]]
    assert listed == [(1, "Bo", 3), (2, "Asta", 2), (2, "Cleo", 2)]
    assert (board["total"], board["me"]["rank"]) == (3, 1)
    page = clients["Knut"].get("/penguin/puzzles/rush/board/").text
    assert '<a href="/players/Bo/?game=penguin"' in page
    assert "Hilda" not in page
    assert "has banned you" in page
