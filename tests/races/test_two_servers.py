"""A race across two web processes on PostgreSQL, with Redis down throughout."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.processes.programs import free_port
from tests.support.processes.site import Site
from tests.support.rooms import GAME, LINE


@pytest.fixture
def servers(tmp_path, postgres):
    no_redis = f"redis://127.0.0.1:{free_port()}/0"
    with Site(tmp_path, DATABASE_URL=postgres.new_database(), REDIS_URL=no_redis) as first:
        first.python("from tests.support.rooms import stock_site; stock_site(races=2)")
        with Site(tmp_path, **first.start_web().environment).start_web() as second:
            yield first, second


def hear(line, condition):
    """The first message about the room for which the condition holds."""
    while not condition(line.state):
        line.state = line.receive("room")
    return line.state


def racers(room, field):
    return [racer[field] for racer in room["race"]["racers"]] if room["race"] else []


def at_once(*requests):
    with ThreadPoolExecutor(len(requests)) as threads:
        answers = threads.map(lambda request: request[0].http.post(request[1]), requests)
        return sorted(answer.status_code for answer in answers)


def test_a_race_and_its_rematch_live_through_a_killed_server(servers, new_bot):
    first, second = servers
    host, rival = new_bot(first), new_bot(second)
    room = host.http.post("rooms", json={"game": GAME}).raise_for_status().json()
    path = f"rooms/{room['id']}"
    hosts_room = host.connect(room["socket"])
    rival.http.post(f"{path}/seat").raise_for_status()
    rivals_room = rival.connect(room["socket"])

    crowd = [new_bot(servers[n % 2]) for n in range(8)]
    assert at_once(*((bot, f"{path}/seat") for bot in crowd)) == [200] * 6 + [409] * 2
    for bot in crowd:
        bot.http.delete(f"{path}/seat").raise_for_status()
    starts = (host, f"{path}/race"), (host, f"{second.url}/api/v1/{path}/race")
    assert at_once(*starts) == [200, 409]

    hosts_run = host.connect(hear(hosts_room, lambda room: room["race"])["race"]["socket"])
    rivals_path = hear(rivals_room, lambda room: room["race"])["race"]["socket"]
    rivals_run = rival.connect(rivals_path)
    assert hosts_run.state["piles"] == rivals_run.state["piles"]
    hosts_run.send(type="hint")
    assert "no hints" in hosts_run.receive("error")["reason"]
    rivals_run.play(LINE[:20])
    hear(hosts_room, lambda room: racers(room, "progress")[1] > 20)

    second.kill()
    hosts_run.play(LINE)
    won = hosts_run.receive("won")
    rivals_room = rival.connect(room["socket"], site=first)
    assert racers(rivals_room.state, "ms") == [won["ms"], None]
    rival.connect(rivals_path, site=first).play(LINE[20:], first_seq=21)
    ended = hear(hosts_room, lambda room: room["race"]["ended_at"])
    assert (racers(ended, "place"), ended["players"][0]["wins"]) == ([1, 2], 1)

    host.http.post(f"{path}/race").raise_for_status()
    assert hear(rivals_room, lambda room: room["race"]["socket"] not in (None, rivals_path))
    first.sql("UPDATE games_room SET expires_at = now()")
    while (message := rivals_room.receive())["type"] == "room":
        pass
    assert message == {"type": "gone"}
