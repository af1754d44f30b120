"""Coming and going in a room."""

import pytest

from accounts import personal_data
from accounts.guests.merging import merge
from accounts.models import Player
from games.models import Race, Run
from games.models.race import Room
from games.races import rooms
from tests.support.rooms import LINE, Member, gather, race_of, stock_pool, wait

pytestmark = pytest.mark.usefixtures("each_database", "db", "at_noon")


def flags(member, name):
    return [player[name] for player in member.view()["players"]]


def test_opening_the_link_joins_nobody_and_joining_twice_takes_one_seat(client):
    host = Member()
    page = client.get(f"/races/{host.key}/")
    assert page.status_code == 200
    assert client.get(f"/api/v1/rooms/{host.key}").json()["players"][0]["is_me"] is False
    assert Player.objects.count() == 1

    guest = Member(host.key)
    guest.ask("post", "/seat")
    assert (flags(guest, "is_me"), flags(guest, "is_host")) == ([False, True], [True, False])
    assert [room["id"] for room in guest.client.get("/api/v1/rooms").json()] == [host.key]
    assert f"/races/{host.key}/" in guest.client.get("/races/").text


@pytest.mark.parametrize("key", ["0" * 12, "%00", "x" * 300])
def test_a_wrong_link_is_not_found_and_makes_no_guest(client, key):
    assert client.get(f"/races/{key}/").status_code == 404
    assert "link is wrong" in client.post(f"/api/v1/rooms/{key}/seat").json()["detail"]
    assert not Player.objects.exists()


def test_only_the_host_picks_the_game_and_it_must_exist():
    host, guest = gather(2)
    assert guest.ask("patch", game="penguin").status_code == 403
    assert host.ask("patch", game="chess\0").status_code == 400
    assert host.ask("patch", game="penguin").json()["game"] == "penguin"


def test_the_next_to_have_come_is_host_while_the_first_is_gone(time_machine):
    first, second, third = gather(3)
    rooms.depart(key=first.key, player_id=first.player.pk)
    wait(time_machine, 3, [second, third])
    assert flags(second, "is_host") == [True, False, False], "a reload changes nothing"
    wait(time_machine, 3, [second, third])
    assert flags(second, "is_host") == [False, True, False]
    second.ask("delete", "/seat")
    assert flags(third, "is_host") == [False, True]
    wait(time_machine, 1, [first])
    assert flags(third, "is_host") == [True, False]


def test_a_ninth_player_watches_until_a_seat_has_long_been_empty(time_machine):
    members = gather(8)
    ninth = Member(members[0].key)
    assert (ninth.joined.status_code, len(ninth.view()["players"])) == (409, 8)
    wait(time_machine, 30, members[1:])
    assert ninth.ask("post", "/seat").status_code == 409
    wait(time_machine, 60, members[1:])
    assert ninth.ask("post", "/seat").status_code == 200
    assert flags(members[0], "is_me") == [False] * 8


def test_a_banned_player_leaves_the_lists_and_cannot_come_back(time_machine):
    cheat, other = race_of(2, time_machine)
    cheat.play(LINE)
    other.play(LINE)
    Player.objects.filter(pk=cheat.player.pk).update(is_banned=True)
    assert (flags(other, "is_host"), other.standings()) == ([True], [("won", 1)])
    assert cheat.ask("post", "/seat").status_code == 403
    assert cheat.make_room().status_code == 403


def test_a_room_expires_a_day_after_its_last_use_and_its_races_are_kept(time_machine):
    host, _ = race_of(2, time_machine)
    host.play(LINE)
    wait(time_machine, 23 * 3600, [])
    rooms.forget_old()
    assert Race.objects.get().ended_at
    assert host.ask("get").status_code == 200
    wait(time_machine, 3600, [])
    assert (host.ask("get").status_code, host.ask("post", "/seat").status_code) == (404, 404)
    assert "has expired" in host.client.get(f"/races/{host.key}/").text
    rooms.forget_old()
    assert not Room.objects.exists()
    assert host.client.get(f"/api/v1/runs/{host.run.key}").json()["moves"] == LINE


def test_rooms_and_races_are_rationed(settings, time_machine):
    settings.RATE_LIMITS = True
    settings.RATES = settings.RATES | {"rooms": "1/day", "races": "1/day"}
    host, guest = gather(2)
    assert host.make_room().status_code == 429
    assert [host.ask("post", "/race").status_code for _ in range(2)] == [425, 425]
    stock_pool(races=2)
    assert host.ask("post", "/race").status_code == 200
    guest.ask("delete", "/seat")
    guest.ask("post", "/seat")
    assert host.ask("post", "/race").status_code == 429


def test_a_guest_who_signs_in_as_a_rival_keeps_one_seat_and_the_first_result(time_machine):
    guest, rival, third = race_of(3, time_machine)
    guest.play(LINE)
    account, won = rival.player, guest.run
    merge(guest=guest.player, into=account)
    assert flags(rival, "is_me") == flags(rival, "is_host") == [True, False]
    assert rival.standings() == [("won", 1), ("playing", None)]
    assert Run.objects.get(player=account, is_spare=False) == won
    assert [room["id"] for room in personal_data.export(account)["rooms"]] == [third.key]


def test_deleting_the_last_player_at_the_table_ends_the_race(time_machine):
    leaver, winner = race_of(2, time_machine)
    winner.play(LINE)
    leaver.player.delete()
    assert winner.view()["race"]["ended_at"]
    assert (flags(winner, "is_host"), flags(winner, "wins")) == ([True], [1])
