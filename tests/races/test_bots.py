"""A bot in a race room."""

import pytest

from games.duels import stock
from games.models.rating import Rating
from tests.support import duels
from tests.support.rooms import GAME, LINE, Member, gather, wait

pytestmark = pytest.mark.usefixtures("db", "at_noon", "commits")


def race_against(bot_ms, time_machine, people=1):
    duels.stock_up(1, bots={1500: bot_ms})
    members = gather(people)
    assert members[0].ask("put", "/bot", strength=1).json()["may_start"]
    assert members[0].ask("post", "/race").status_code == 200
    wait(time_machine, 5, members)
    return members


def bot_of(member):
    [bot] = (racer for racer in member.view()["race"]["racers"] if racer["is_bot"])
    return bot


def test_a_lone_host_races_a_bot_whose_game_unfolds_by_the_clock(time_machine):
    [host] = race_against(200_000, time_machine)
    wait(time_machine, 199, [host])
    assert [bot_of(host)[fact] for fact in ("name", "status", "progress", "ms")] == [
        "Bot 1",
        "playing",
        30,
        None,
    ]
    wait(time_machine, 2, [host])
    assert host.standings() == [("playing", None), ("won", 1)]
    host.play(LINE)
    assert host.standings() == [("won", 2), ("won", 1)]
    assert host.view()["players"][0]["wins"] == 0
    assert not (stock.of(GAME).exists() or Rating.objects.exists())
    assert host.ask("post", "/race").status_code == 425


@pytest.mark.parametrize(
    ("bot_ms", "standing"), [(200_000, ("won", 2)), (None, ("given_up", None))]
)
def test_a_race_does_not_wait_for_its_bot(time_machine, bot_ms, standing):
    [host] = race_against(bot_ms, time_machine)
    host.play(LINE)
    assert host.standings() == [("won", 1), standing]
    assert host.view()["race"]["ended_at"] and host.view()["players"][0]["wins"] == 1


def test_a_bot_runs_out_of_time_as_a_person_does(time_machine):
    host, _ = members = race_against(200_000, time_machine, people=2)
    host.play(LINE)
    host.ask("post", "/last-call")
    wait(time_machine, 61, members)
    assert host.standings() == [("won", 1), ("timed_out", None), ("timed_out", None)]


def test_only_the_host_seats_a_bot_and_it_gives_the_last_seat_to_a_person():
    host, other, *_ = gather(7)
    assert other.ask("put", "/bot", strength=1).status_code == 403
    assert host.ask("put", "/bot", strength=99).status_code == 422
    assert host.ask("put", "/bot", strength=4).json()["bot"]["name"] == "Bot 4"
    assert Member(host.key).view()["bot"] is None
    assert host.ask("put", "/bot", strength=4).status_code == 409
