"""Who takes a duel, and what that does to their ratings."""

import pytest
from django.test import Client

from accounts import personal_data
from accounts.players import create_guest
from games.common import due
from games.common.signals import run_ended
from games.models import Run
from games.models.due import DueWork
from games.models.report import Ruling
from games.moderation import rulings
from tests.support import accounts
from tests.support.duels import (
    after,
    established,
    fresh,
    give_up,
    meet,
    rating_of,
    stock_up,
    win,
)
from tests.support.staff import make_staff

pytestmark = pytest.mark.usefixtures("each_database", "db", "at_noon", "commits")

Action = Ruling.Action


@pytest.fixture
def pair():
    stock_up(1)
    players = established(), established()
    return players, meet(*players)


def results(sides):
    return [fresh(side).result for side in sides]


def ratings(players):
    return [rating_of(player).value for player in players]


def rule(action, side):
    moderator = make_staff("Moderator", username=f"moderator{Ruling.objects.count()}")
    if action == Action.BAN:
        return rulings.set_ban(
            moderator=moderator, player=side.run.player, action=action, reason=""
        )
    return rulings.review(moderator=moderator, run=side.run, action=action, reason="")


def undo(ruling):
    rulings.undo(moderator=ruling.moderator, ruling=ruling)


def test_the_first_win_takes_the_duel_and_the_loser_may_finish_at_no_further_cost(
    pair, time_machine
):
    players, (first, second) = pair
    time_machine.move_to(after(first, seconds=61))
    win(first, 60_000)
    assert (results([first, second]), ratings(players)) == (["won", "lost"], [1512, 1488])
    assert fresh(first).duel.closed_at is None

    win(second, 90_000)
    assert (results([first, second]), ratings(players)) == (["won", "lost"], [1512, 1488])
    assert (fresh(first).rival_ms, rating_of(players[1]).duels) == (90_000, 11)
    assert fresh(first).duel.closed_at and not DueWork.objects.exists()


def test_a_newcomer_who_finishes_a_lost_duel_keeps_the_rating_that_they_were_shown(time_machine):
    stock_up(1)
    first, second = meet(create_guest(), loser := create_guest())
    time_machine.move_to(after(first, seconds=61))
    win(first, 60_000)
    shown = rating_of(loser).value
    win(second, 90_000)
    assert rating_of(loser).value == shown == 1402
    # They were faster than the bot that checks their rating.
    assert round(rating_of(loser).mu) == 1630


def test_a_faster_win_that_is_stored_second_still_takes_the_duel(pair, time_machine):
    players, (first, second) = pair
    time_machine.move_to(after(first, seconds=61))
    win(first, 60_010)
    win(second, 60_000)
    assert (results([first, second]), ratings(players)) == (["lost", "won"], [1488, 1512])
    assert [rating_of(player).duels for player in players] == [11, 11]


def test_one_who_gives_up_waits_for_the_rival_and_is_free_to_duel_again(pair):
    players, sides = pair
    give_up(sides[0])
    assert results(sides) == ["", ""]
    stock_up(1)
    assert meet(players[0])[0].duel != sides[0].duel
    give_up(sides[1])
    assert (results(sides), ratings(players)) == (["drawn", "drawn"], [1500, 1500])


def test_a_duel_that_both_walk_off_is_drawn_after_an_hour(pair, time_machine):
    _, sides = pair
    time_machine.move_to(after(sides[0], minutes=59))
    due.run_due()
    assert results(sides) == ["", ""]
    time_machine.move_to(after(sides[0], minutes=60))
    due.run_due()
    assert results(sides) == ["drawn", "drawn"]
    assert set(Run.objects.values_list("status", "ms")) == {("given_up", 3_600_000)}


def test_a_bot_wins_when_its_time_has_passed_and_the_run_goes_on_for_the_hour(time_machine):
    stock_up(1)
    [side] = meet(player := established())
    for seconds, result, status in [
        (199, "", "playing"),
        (201, "lost", "playing"),
        (3600, "lost", "given_up"),
    ]:
        time_machine.move_to(after(side, seconds=seconds))
        due.run_due()
        assert (fresh(side).result, fresh(side).run.status) == (result, status)
    assert (rating_of(player).value, rating_of(player).duels) == (1487, 11)


@pytest.mark.parametrize(
    ("bot_ms", "own_ms", "result"),
    [
        (200_000, 199_999, "won"),
        (200_000, 200_000, "drawn"),
        (200_000, 200_001, "lost"),
        (200_000, None, "lost"),
        (None, 3_000_000, "won"),
        (None, None, "drawn"),
    ],
)
def test_against_a_bot_the_result_is_known_when_the_run_ends(bot_ms, own_ms, result):
    stock_up(1, bots={1500: bot_ms})
    [side] = meet(player := create_guest())
    win(side, own_ms) if own_ms else give_up(side)
    assert fresh(side).result == result
    assert rating_of(player).value == {"won": 1630, "drawn": 1500, "lost": 1370}[result]


def test_a_result_whose_signal_was_lost_is_settled_when_it_is_read(monkeypatch):
    stock_up(1)
    [side] = meet(accounts.as_guest(client := Client(), "Åsa"))
    monkeypatch.setattr(run_ended, "receivers", [])
    win(side)
    answer = client.get(f"/api/v1/duels/{side.duel.key}").json()
    assert (answer["status"], answer["result"], answer["rating_after"]) == ("ended", "won", 1630)


def test_a_held_win_changes_no_rating_until_it_is_cleared(pair, settings):
    settings.FAIR_PLAY = True
    players, sides = pair
    win(sides[0], 1000)
    give_up(sides[1])
    assert (results(sides), ratings(players)) == (["won", "lost"], [1500, 1500])
    assert [rating_of(player).duels for player in players] == [10, 10]

    cleared = rule(Action.RESTORE, sides[0])
    assert ratings(players) == [1512, 1488]
    undo(cleared)
    assert ratings(players) == [1500, 1500]


def test_being_held_does_not_undo_a_loss(pair, settings):
    players, sides = pair
    win(sides[0], 1000)
    settings.FAIR_PLAY = True
    win(sides[1], 2000)
    assert (fresh(sides[1]).run.review, ratings(players)) == ("held", [1512, 1488])


def test_a_hidden_win_is_no_win(pair):
    players, sides = pair
    win(sides[0], 60_000), win(sides[1], 90_000)
    rule(Action.HIDE, sides[0])
    assert (results(sides), ratings(players)) == (["lost", "won"], [1488, 1512])


def test_a_ban_gives_back_what_was_lost_live_or_to_a_recording_but_takes_nothing_won(pair):
    (_, victim), sides = pair
    win(sides[0], 60_000), give_up(sides[1])
    late_victim, winner = established(), established()
    later = [meet(player)[0] for player in (late_victim, winner)]
    assert [side.rival_run for side in later] == [sides[0].run] * 2
    win(later[0], 70_000), win(later[1], 50_000)
    stock_up(1)
    win(meet(victim)[0], 1000)
    before = ratings(everyone := [victim, late_victim, winner])
    assert before[1:] == [1491, 1516]

    ban = rule(Action.BAN, sides[0])
    assert ratings(everyone) == [pytest.approx(before[0] + 12.5, abs=0.5), 1500, 1516]
    assert (fresh(sides[1]).rating_before, fresh(sides[1]).rating_after) == (1500, 1500)
    undo(ban)
    assert ratings(everyone) == pytest.approx(before, abs=1)


def test_a_refund_that_a_stopped_process_left_is_made_later(pair, monkeypatch, time_machine):
    players, sides = pair
    win(sides[0]), give_up(sides[1])
    monkeypatch.setattr("django.db.transaction.on_commit", lambda work, **_: None)
    rule(Action.BAN, sides[0])
    assert ratings(players)[1] == 1488
    time_machine.shift(due.RETRY_AFTER)
    due.run_due()
    assert ratings(players)[1] == 1500


@pytest.mark.parametrize(("had_won", "result"), [(True, "lost"), (False, "won")])
def test_a_deleted_rival_keeps_the_win_that_they_had(pair, time_machine, had_won, result):
    players, sides = pair
    time_machine.move_to(after(sides[0], seconds=61))
    if had_won:
        win(sides[0], 60_000)
    personal_data.erase(players[0])
    win(sides[1], 90_000)
    assert fresh(sides[1]).result == result
