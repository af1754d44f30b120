"""Rated puzzles over the API: the stream, the puzzle of the day, and the offline stock."""

from datetime import timedelta

import pytest
from django.test import Client

from accounts.models import Player
from games import engine
from games.common import days
from games.models.puzzle import PuzzleRecord, PuzzleTry, StoredPuzzle
from games.puzzles import solutions
from tests.support.accounts import send
from tests.support.puzzles import IDLE, KNOWN, PENGUIN, RIGHT, WRONG, stock_up

pytestmark = pytest.mark.usefixtures("db", "at_noon")


def upcoming(client):
    return send(client, "POST puzzles/penguin/next").json()["puzzle"]


def attempt(client, key, move, **options):
    return send(client, "POST puzzles/penguin/tries", puzzle=key, move=move, **options)


def test_a_question_holds_the_position_and_nothing_else(client):
    stock_up(1)
    puzzle = upcoming(client)
    assert set(puzzle) == {"id", "is_rated", "game", "deck", "piles", "face_down", "redeals"}
    assert puzzle["piles"] == {name: list(pile) for name, pile in PENGUIN.position.piles.items()}


def test_looking_makes_no_guest_and_nor_does_a_move_that_is_no_try(client):
    stock_up(9)
    for path in ["puzzles/", "penguin/puzzles/", "penguin/puzzles/rush/", "puzzles/today/"]:
        assert client.get(f"/{path}", follow=True).status_code == 200
    key = upcoming(client)["id"]
    idle = attempt(client, key, IDLE).json()
    assert {name: value for name, value in idle.items() if value} == {"verdict": "idle"}
    assert (Player.objects.count(), upcoming(client)["id"]) == (0, key)


@pytest.mark.parametrize("move", ["t1-t1", "sideways", ""])
def test_an_illegal_move_is_refused_with_its_cause_and_is_no_try(client, guest, move):
    answer = attempt(client, stock_up(1)[0].key, move)
    assert answer.status_code == 400
    assert "cannot be played here" in answer.json()["detail"]
    assert not PuzzleTry.objects.exists()


@pytest.mark.parametrize(("move", "sign"), [(RIGHT, 1), (WRONG, -1), (None, -1)])
def test_a_try_moves_both_ratings_once(each_database, client, move, sign):
    puzzle = stock_up(3)[2]
    first, repeat = (attempt(client, puzzle.key, move).json() for _ in range(2))
    assert first == repeat
    assert first["verdict"] == ("right" if sign > 0 else "wrong")
    assert first["next"]["me"]["rating"] - 1000 == first["counted"]["change"]
    assert sign * first["counted"]["change"] > 0 > sign * (first["puzzle_rating"] - 1000)
    assert first["next"]["puzzle"] == upcoming(client)
    assert first["next"]["puzzle"]["id"] != puzzle.key


def test_a_right_move_after_a_wrong_one_is_not_rated(client):
    key = stock_up(2)[0].key
    wrong, right = (attempt(client, key, move).json() for move in (WRONG, RIGHT))
    assert right["verdict"] == "right"
    assert (right["counted"], right["next"]["me"]) == (wrong["counted"], wrong["next"]["me"])


def test_a_banned_player_moves_no_puzzles_rating(client, guest):
    Player.objects.update(is_banned=True)
    assert attempt(client, stock_up(1)[0].key, RIGHT).json()["puzzle_rating"] == 800


def test_the_stream_matches_the_rating_and_a_reload_dodges_nothing(client, guest):
    stock_up(16)
    PuzzleRecord.objects.create(player=guest, game="penguin", mu=1950)
    [key] = {upcoming(client)["id"] for _ in range(6)}
    assert 1700 <= StoredPuzzle.objects.get(key=key).rating <= 2000


def test_a_player_who_has_seen_all_gets_old_ones_until_there_is_a_new_one(client):
    first, second = stock_up(2)
    attempt(client, first.key, RIGHT)
    following = attempt(client, second.key, RIGHT).json()["next"]["puzzle"]
    assert (following["id"], following["is_rated"]) == (first.key, False)
    [new] = stock_up(1, first=2)
    assert upcoming(client)["id"] == new.key


def test_an_empty_site_says_so(client):
    answer = send(client, "POST puzzles/penguin/next")
    assert (answer.status_code, answer["Retry-After"]) == (425, "5")
    assert client.get("/api/v1/puzzles").json() == {"games": []}
    assert "being made" in client.get("/puzzles/today/", follow=True).text


def test_tries_are_limited(client, guest, settings):
    settings.RATE_LIMITS, settings.RATES = True, settings.RATES | {"puzzle tries": "1/day"}
    assert [attempt(client, each.key, RIGHT).status_code for each in stock_up(2)] == [200, 429]


@pytest.mark.parametrize("game", KNOWN)
def test_a_solution_has_a_playable_line_for_every_legal_move(game):
    puzzle = KNOWN[game]
    solution = solutions.solution(puzzle)
    sequels = solution["wins"] | solution["losses"]
    assert {*sequels, *solution["idle"]} == set(map(str, engine.legal_moves(puzzle.position)))
    for move, sequel in sequels.items():
        engine.play_line(puzzle.position, [move, *sequel["line"]])
        assert sequel["reason"]
    assert {solutions.judge(puzzle, move)[1] for move in puzzle.wins} == {"right"}


def test_offline_puzzles_come_with_solutions_and_are_never_rated(client):
    stock_up(1)
    [offline] = stock_up(1, first=1, use="offline")
    english, swedish = (
        client.get("/api/v1/puzzles/penguin/offline", headers={"X-Language": language}).json()
        for language in ("en", "sv")
    )
    assert [each["id"] for each in english] == [offline.key]
    assert english[0]["solution"]["wins"][RIGHT] != swedish[0]["solution"]["wins"][RIGHT]
    assert attempt(client, offline.key, RIGHT).status_code == 404


def of_day(client, day=None):
    return client.get(f"/api/v1/day-puzzles/{day or days.today()}")


def test_the_lead_games_take_turns_at_the_puzzle_of_the_day_which_stays(client, time_machine):
    stock_up(2), stock_up(2, "australian")
    chosen = {}
    for _ in range(4):
        chosen[days.today()] = of_day(client).json()["puzzle"]
        time_machine.shift(timedelta(days=1))
    games = [puzzle["game"] for puzzle in chosen.values()]
    assert games[0] == games[2] != games[1] == games[3]
    assert len({puzzle["id"] for puzzle in chosen.values()}) == 4
    stock_up(5, first=2)
    assert {day: of_day(Client(), day).json()["puzzle"] for day in chosen} == chosen
    assert of_day(client, days.today() + timedelta(days=1)).status_code == 404


def test_the_stream_leaves_todays_puzzle_for_its_own_page(client, guest):
    stock_up(2)
    key = of_day(client).json()["puzzle"]["id"]
    assert upcoming(client)["id"] != key
    attempt(client, key, RIGHT)
    assert not of_day(client).json()["puzzle"]["is_rated"]
    assert "You found the move." in client.get("/puzzles/").text


def test_the_days_link_has_a_preview_and_no_card_of_the_puzzle(client):
    stock_up(1)
    page = client.get("/puzzles/today/", follow=True).text
    assert 'og:title" content="Penguin puzzle, 13 Jan 2027"' in page
    assert "/previews/puzzles/2027-01-13.jpg?in=en" in page
    assert RIGHT not in page
    assert client.get("/previews/puzzles/2027-01-13.jpg")["Content-Type"] == "image/jpeg"
