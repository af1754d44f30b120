"""A race from its deal to its rematch."""

import json
from collections import namedtuple
from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse
from django.utils import timezone

from accounts import personal_data
from games.dailies import pool
from games.models import Deal, ProvedDeal, Race, Run, Sighting
from games.models.report import Ruling
from games.moderation import rulings
from games.races import deals
from games.races.room_topic import Rooms
from games.runs import progress
from tests.support.deals import make_daily, make_deal, make_free_deal
from tests.support.rooms import GAME, LINE, SUIT_ORDERS, Member, gather, race_of, stock_pool, wait
from tests.support.staff import make_staff

Viewer = namedtuple("Viewer", "player_id")

pytestmark = pytest.mark.usefixtures("each_database", "db", "at_noon")


def test_a_race_takes_only_a_deal_that_nobody_has_seen_or_has_plans_for():
    host, _ = gather(2)
    suits = iter(SUIT_ORDERS)
    make_daily(GAME), make_free_deal(GAME)
    make_deal(GAME, next(suits), review=Deal.Review.APPROVED)
    make_deal(GAME, next(suits), review=Deal.Review.REJECTED)
    make_deal(GAME, next(suits), is_raced=True)
    Deal.objects.filter(pk=make_deal(GAME, next(suits)).pk).update(source=Deal.Source.IMPORT)
    for _ in range(3):
        Sighting.objects.create(player=host.player, deal=make_deal(GAME, next(suits)))
    refusal = host.ask("post", "/race")
    assert (refusal.status_code, Race.objects.count()) == (425, 0)
    assert "being proved" in refusal.json()["detail"]

    assert deals.awaited([GAME, "penguin"]) == [GAME]

    fresh = make_deal(GAME, next(suits))
    assert deals.awaited([GAME]) == []
    assert host.ask("post", "/race").status_code == 200
    assert Race.objects.get().deal == fresh
    assert fresh not in pool.of(GAME)


def test_races_leave_the_dailies_their_reserve():
    stock_pool(races=1)
    answers = [gather(2)[0].ask("post", "/race").status_code for _ in range(2)]
    assert answers == [200, 425]
    assert pool.of(GAME).count() == deals.KEPT_FOR_DAILIES


def test_the_host_starts_one_race_for_those_who_are_present(time_machine):
    stock_pool(races=2)
    host, guest, absent = gather(3)
    wait(time_machine, 20, [host])
    assert "two players" in host.ask("post", "/race").json()["detail"]
    assert guest.ask("patch", "/seat", is_ready=True).json()["players"][1]["is_ready"]
    assert guest.ask("post", "/race").status_code == 403
    assert [host.ask("post", "/race").status_code for _ in range(2)] == [200, 409]
    race = Race.objects.get()
    started = Run.objects.order_by("pk").values_list("player", "started_at")
    assert list(started) == [(member.player.pk, race.starts_at) for member in (host, guest)]
    assert absent.view()["race"]["socket"] is None
    assert guest.view()["players"][1]["is_ready"] is False


def test_results_open_to_those_who_are_done_and_a_late_arrival_is_in_the_rematch(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    first, second, quitter = members = race_of(3, time_machine, races=2)
    late = Member(first.key)
    wait(time_machine, 40, [*members, late])
    first.play(LINE)
    quitter.play(LINE[:20])
    quitter.ask("delete", "/seat")
    assert late.standings() == [("won", 1), ("playing", None), ("given_up", None)]

    def may_watch(member):
        status = member.client.get(f"/api/v1/runs/{first.run.key}").status_code
        assert member.view()["race"]["may_see_cards"] == (status == 200)
        return status == 200

    assert list(map(may_watch, [first, second, quitter, late])) == [True, False, True, False]
    wait(time_machine, 10, [first, second, late])
    second.play(LINE)
    racers = late.view()["race"]["racers"]
    assert [(racer["place"], racer["ms"] // 1000) for racer in racers[:2]] == [(1, 40), (2, 50)]
    assert may_watch(late)
    for page in ("replay", "analysis"):
        assert second.client.get(reverse(page, args=[first.run.key])).status_code == 200

    rematch = first.ask("post", "/race").json()
    assert [player["wins"] for player in rematch["players"]] == [1, 0, 0]
    assert late.run.race == first.run.race != quitter.run.race
    assert ProvedDeal.objects.filter(is_raced=True).count() == 2


def test_leaving_in_the_countdown_shows_no_card_and_a_lone_racer_is_let_off():
    stock_pool(races=1)
    host, second, third = gather(3)
    host.ask("post", "/race")
    key = third.run.key
    assert len(third.ask("delete", "/seat").json()["race"]["racers"]) == 2
    assert third.client.get(f"/api/v1/runs/{key}").status_code == 404
    assert second.ask("delete", "/seat").json()["race"] is None


def test_a_held_win_has_no_place_until_it_is_cleared(time_machine, settings):
    settings.FAIR_PLAY = True
    bot, person = race_of(2, time_machine)
    bot.play(LINE)
    assert bot.ask("post", "/last-call").status_code == 409
    wait(time_machine, 60, [bot, person])
    person.play(LINE)
    assert person.standings() == [("held", None), ("won", 1)]
    assert [player["wins"] for player in person.view()["players"]] == [0, 1]
    Run.objects.filter(pk=bot.run.pk).update(review=Run.Review.CLEARED)
    assert person.standings() == [("won", 1), ("won", 2)]


@pytest.mark.parametrize("fate", ["deleted", "hidden", "banned"])
def test_an_ended_race_keeps_its_places_whatever_becomes_of_its_winner(time_machine, fate):
    winner, second = members = race_of(2, time_machine)
    for member in members:
        wait(time_machine, 30, members)
        member.play(LINE)
    assert [player["wins"] for player in second.view()["players"]] == [1, 0]
    ruling = {"moderator": make_staff("Moderator"), "reason": "A test"}
    if fate == "deleted":
        personal_data.erase(winner.player)
    elif fate == "hidden":
        rulings.review(run=winner.run, action=Ruling.Action.HIDE, **ruling)
    else:
        rulings.set_ban(player=winner.player, action=Ruling.Action.BAN, **ruling)
    room = second.view()
    assert [racer["place"] for racer in room["race"]["racers"] if racer["place"]] == [2]
    assert (room["race"]["starters"], room["race"]["has_winner"]) == (2, True)
    assert not any(player["wins"] for player in room["players"])


def test_races_that_ended_under_the_first_release_are_given_their_places(time_machine):
    *winners, quitter = members = race_of(3, time_machine)
    for member in reversed(winners):
        wait(time_machine, 30, members)
        member.play(LINE)
    quitter.ask("delete", "/seat")
    assert winners[0].view()["race"]["ended_at"]
    stored = Race.objects.values_list("wins", "starters").get()
    assert [win[-1] for win in stored[0]] == [winners[1].run.pk, winners[0].run.pk]
    Race.objects.update(wins=None, starters=None)
    import_module("games.migrations.0002_race_results").store_results(apps, None)
    assert Race.objects.values_list("wins", "starters").get() == stored


def test_after_last_call_a_host_who_walked_off_blocks_no_rematch(time_machine):
    idle, winner, slow = members = race_of(3, time_machine, races=2)
    assert winner.ask("post", "/last-call").status_code == 409
    winner.play(LINE)
    assert slow.ask("post", "/last-call").status_code == 409
    assert winner.ask("post", "/last-call").json()["race"]["is_last_call"]
    wait(time_machine, 59, members)
    slow.play(LINE[:5])
    assert winner.view()["race"]["ended_at"] is None
    wait(time_machine, 2, members)
    assert winner.standings() == [("timed_out", None), ("won", 1), ("timed_out", None)]
    assert winner.ask("post", "/race").status_code == 200
    assert slow.run.race == winner.run.race != idle.run.race


def test_half_the_room_being_ready_can_start_without_the_host():
    stock_pool(races=1)
    _host, first, second, third, _unready = members = gather(5)
    for member in (first, second):
        assert not member.ask("patch", "/seat", is_ready=True).json()["may_start"]
    assert first.ask("post", "/race").status_code == 403
    third.ask("patch", "/seat", is_ready=True)
    assert [member.view()["may_start"] for member in members] == [True] * 4 + [False]
    assert len(second.ask("post", "/race").json()["race"]["racers"]) == 5


def test_racers_who_have_vanished_get_a_short_last_call(time_machine):
    late = Member(race_of(2, time_machine)[0].key)
    assert not late.view()["race"]["may_call_time"]
    wait(time_machine, 20, [late])
    late.ask("post", "/last-call")
    wait(time_machine, 15, [late])
    assert late.standings() == [("timed_out", None)] * 2


def test_a_race_ends_by_itself_after_an_hour(time_machine):
    members = race_of(2, time_machine)
    wait(time_machine, 3590, members)
    assert members[0].standings() == [("playing", None)] * 2
    wait(time_machine, 600, members)
    assert members[0].standings() == [("timed_out", None)] * 2
    assert members[0].run.ms == 3_600_000


def test_a_process_sends_only_news_plays_each_step_once_and_names_no_card(
    time_machine, monkeypatch, django_assert_num_queries
):
    runner, watcher = race_of(2, time_machine)
    quiet = Member()
    viewer, topic = watcher.player.pk, Rooms()
    viewers = {runner.key: {Viewer(viewer), Viewer(None)}, quiet.key: {Viewer(None)}}
    versions = topic.versions(viewers | {"missing": {Viewer(None)}})
    assert topic.read("missing", versions.get("missing"), {Viewer(None)}) == {}
    with django_assert_num_queries(4):
        assert topic.versions(viewers) == versions

    played = []

    class Counting(progress.History):
        def step(self, step):
            played.append(step)
            return super().step(step)

    monkeypatch.setattr(progress, "History", Counting)
    figures = []
    for moves in (LINE[:10], LINE[10:30], ["restart"]):
        runner.play(moves)
        before, versions = versions, topic.versions(viewers)
        assert [key for key in viewers if versions[key] != before[key]] == [runner.key]
        frames = topic.read(runner.key, versions[runner.key], viewers[runner.key])
        assert not any(f'"{card}"' in frames[viewer] for card in runner.run.deal.deck.split())
        assert json.loads(frames[None])["race"]["socket"] is None
        figures.append(json.loads(frames[viewer])["race"]["racers"][0]["progress"])
    assert 0 == figures[2] < figures[0] < figures[1] < 100
    assert played == [*LINE[:30], "restart"]


def test_an_open_socket_keeps_its_player_present(time_machine):
    host, guest = gather(2)
    for _ in range(4):
        wait(time_machine, 6, [])
        Rooms().versions({host.key: {Viewer(guest.player.pk)}})
    assert [player["is_present"] for player in host.view()["players"]] == [False, True]
