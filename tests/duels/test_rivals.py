"""Which rival and which deal a player gets, and who may see that deal."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.players import create_guest, set_hidden
from games.common.signals import cleaning_up
from games.dailies import pool
from games.duels import starting, stock
from games.importing import exporting
from games.models import Deal, Duel, Run
from games.models.duel import Ticket
from tests.support import accounts
from tests.support.boards import set_player
from tests.support.duels import GAME, LINE, established, give_up, meet, rating_of, stock_up, win
from tests.support.ended_runs import end_run

pytestmark = pytest.mark.usefixtures("each_database", "db", "at_noon", "commits")


@pytest.fixture
def recorded():
    """An established player's win against a bot, and fresh deals beside it."""
    stock_up(4)
    [side] = meet(established(player=accounts.as_guest(client := Client(), "Åsa")))
    win(side)
    side.client = client
    return side


def kind_for(*players):
    return meet(*players)[0].duel.kind


def test_a_live_player_comes_before_a_recording_and_that_before_a_bot(recorded):
    first, second, third = meet(established(1500), established(1510), established(1700))
    assert (first.duel, first.duel.kind, first.rival_run) == (second.duel, "live", second.run)
    assert first.duel.deal != recorded.duel.deal
    assert (third.duel.kind, third.duel.deal) == ("recorded", recorded.duel.deal)
    assert (third.rival_run, third.rival_rating) == (recorded.run, 1500)

    [far] = meet(established(2050))
    assert (far.duel.kind, far.bot.rating) == ("bot", 1900)


def test_a_recorded_player_keeps_their_rating(recorded):
    before = recorded.run.player.ratings.get().mu
    win(meet(established())[0], 1000)
    assert recorded.run.player.ratings.get().mu == before


def test_a_recorded_deal_is_dealt_eight_times_and_to_nobody_twice(recorded):
    assert kind_for(recorded.run.player) == "bot"
    players = [established() for _ in range(8)]
    deals = [meet(player)[0].duel.deal for player in players]
    assert deals.count(recorded.duel.deal) == 7


def test_players_who_ask_together_do_not_take_a_recording_past_its_limit(recorded):
    stock.of(GAME).filter(times_dealt=1).update(times_dealt=7)
    sides = meet(established(1300), established(1700))
    assert sorted(side.duel.kind for side in sides) == ["bot", "recorded"]


def test_a_deal_that_a_provisional_player_has_had_is_never_dealt_again(recorded):
    [guests] = meet(create_guest())
    assert guests.duel.kind == "recorded"
    win(guests)
    for side in meet(established(), create_guest()):
        win(side)
    assert kind_for(established()) == "bot"


@pytest.mark.parametrize("fault", ["hidden", "banned", "flagged", "held", "old"])
def test_some_runs_are_no_recordings(recorded, fault, time_machine):
    if fault == "hidden":
        set_hidden(player=recorded.run.player, is_hidden=True)
    elif fault == "banned":
        set_player(recorded.run.player, is_banned=True)
    elif fault == "old":
        time_machine.shift(timedelta(days=31))
        cleaning_up.send(None)
    else:
        Run.objects.update(review=fault)
    assert kind_for(established()) == "bot"


@pytest.mark.parametrize(("seconds", "kind"), [(10, "bot"), (100, "recorded")])
def test_a_drawn_duel_leaves_a_recording_unless_it_was_given_up_at_once(seconds, kind):
    stock_up(2)
    for side in meet(established(), established()):
        end_run(side.run, LINE[:20], [seconds * 1000] * 20)
    assert kind_for(established()) == kind


def test_a_run_that_lost_its_duel_is_no_recording():
    stock_up(3)
    give_up(meet(established())[0], moves=20)
    win(meet(established())[0], 900_000)
    assert kind_for(established()) == "bot"


def test_a_recording_is_rated_as_the_better_of_two_runs(recorded):
    [side] = meet(player := established())
    win(side, 1000)
    assert (side.rival_edge, rating_of(player).value) == (120, 1516)


def test_a_newcomer_meets_no_recording_of_an_expert():
    stock_up(2)
    win(meet(established(2050))[0], 1000)
    assert kind_for(create_guest()) == "bot"


@pytest.mark.parametrize("route", ["GET recordings/{}", "POST analyses/{}", "GET runs/{}"])
def test_one_who_gives_up_learns_nothing_that_could_help_their_rival(route, queued):
    stock_up(1)
    quitter, other = meet(accounts.as_guest(client := Client(), "Åsa"), create_guest())
    give_up(quitter)
    assert accounts.send(client, route.format(quitter.run.key)).status_code == 403
    win(other)
    assert accounts.send(client, route.format(quitter.run.key)).status_code == 200


def test_a_player_who_stops_waiting_gets_no_duel_unless_it_is_too_late(client, guest):
    stock_up(1)
    Ticket.objects.create(player=guest, game=GAME)
    assert accounts.send(client, "DELETE me/duel-ticket").json() == {"duel": None}
    [side] = meet(guest)
    assert accounts.send(client, "DELETE me/duel-ticket").json()["duel"]["id"] == side.duel.key


def test_a_banned_player_meets_only_bots(recorded):
    set_player(banned := established(), is_banned=True)
    assert [side.duel.kind for side in meet(banned, established())] == ["bot", "recorded"]


@pytest.mark.parametrize(
    "path", ["/api/v1/runs/{}", "/api/v1/recordings/{}", "/runs/{}/", "/runs/{}/analysis/"]
)
def test_a_deal_is_retired_when_anyone_but_its_players_opens_a_replay(recorded, path):
    path = path.format(recorded.run.key)
    assert recorded.client.get(path).status_code == 200
    [side] = meet(established(player=accounts.as_guest(rival := Client(), "Bo")))
    assert side.duel.kind == "recorded"
    assert rival.get(path).status_code == 403
    give_up(side)
    assert rival.get(path).status_code == 200
    assert stock.of(GAME).filter(pk=side.duel.deal_id).exists()

    assert Client().get(path).status_code == 200
    assert kind_for(established()) == "bot"


def test_no_outsider_sees_a_deal_while_it_is_being_played(recorded, moderator):
    meet(established())
    assert Client().get(f"/api/v1/runs/{recorded.run.key}").status_code == 403
    assert moderator.get(f"/admin/games/run/{recorded.run.pk}/watch/").status_code == 302


def test_a_moderator_who_watches_a_recording_retires_its_deal(recorded, moderator):
    assert moderator.get(f"/admin/games/run/{recorded.run.pk}/watch/").status_code == 200
    assert kind_for(established()) == "bot"


def test_staff_can_neither_see_nor_export_nor_schedule_the_stock(curator):
    stock_up(2)
    meet(create_guest())
    assert list(exporting.entries(Deal.objects.all())) == []
    assert not pool.of(GAME).exists()
    for deal in Deal.objects.all():
        assert (
            b"keeps this deal secret" in curator.get(f"/admin/games/deal/{deal.pk}/change/").content
        )


def test_a_ticket_is_dropped_if_it_is_stale_or_doubled_or_has_no_deal():
    stock_up(1)
    playing = create_guest()
    meet(playing)
    assert meet(create_guest()) == [None]
    stock_up(1)
    Ticket.objects.create(player=playing, game=GAME)
    stale = timezone.now() - 2 * starting.TICKET_LASTS
    Ticket.objects.create(player=create_guest(), game=GAME, asked_at=stale)
    starting.run_round()
    assert (Duel.objects.count(), Ticket.objects.count()) == (1, 0)
