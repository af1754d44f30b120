"""Duels across two web processes, on SQLite and on PostgreSQL, with no Redis."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.duels import GAME, LINE
from tests.support.processes.site import Site


@pytest.fixture(params=["sqlite", "postgres"])
def servers(request, tmp_path):
    database = {}
    if request.param == "postgres":
        database["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    with Site(tmp_path, **database) as first:
        first.python("from tests.support.duels import stock_up; stock_up(20)")
        with Site(tmp_path, **first.start_web().environment).start_web() as second:
            yield first, second


def ask_at_once(*requests):
    """Each request is a bot, and the server that it asks."""

    def ask(request):
        bot, site = request
        return bot.http.post(f"{site.url}/api/v1/duels", json={"game": GAME}).raise_for_status()

    with ThreadPoolExecutor(len(requests)) as threads:
        return [answer.json() for answer in threads.map(ask, requests)]


def hear(line, condition):
    while not condition(line.state):
        line.state = line.receive("duel")
    return line.state


def test_players_on_two_servers_meet_and_their_duel_outlives_one(servers, new_bot):
    first, second = servers
    bots = [new_bot(servers[n % 2]) for n in range(9)]
    for bot in bots:
        bot.http.patch("me", json={"is_hidden": False}).raise_for_status()
    # Everyone asks on both servers, as from two tabs.
    answers = ask_at_once(*((bot, site) for site in servers for bot in bots))
    assert [one["run"] for one in answers[:9]] == [one["run"] for one in answers[9:]]
    players = Counter(one["id"] for one in answers[:9])
    assert all(players[one["id"]] == 1 + (one["rival"]["kind"] == "live") for one in answers)
    assert first.sql("SELECT count(*), count(DISTINCT deal_id) FROM games_duel") == [
        (len(players), len(players))
    ]

    [(key, _)] = players.most_common(1)
    (fast, duel), (slow, slows) = (
        (bot, one) for bot, one in zip(bots, answers, strict=False) if one["id"] == key
    )
    fast_run, slow_run = fast.connect(duel["socket"], first), slow.connect(slows["socket"], second)
    assert fast_run.state["piles"] == slow_run.state["piles"]
    fast_run.send(type="hint")
    assert "no hints" in fast_run.receive("error")["reason"]
    slow_run.play(LINE[:20])
    news = fast.connect(duel["news"], first)
    hear(news, lambda told: told["progress"] > 20)

    second.kill()
    fast_run.play(LINE)
    won = fast_run.receive("won")
    told = hear(slow.connect(slows["news"], first), lambda told: told["result"])
    assert (told["result"], told["rival_ms"], told["run_status"]) == ("lost", won["ms"], "playing")
    slow.connect(slows["socket"], first).play(LINE[20:], first_seq=21)
    hear(news, lambda told: told["rival_status"] == "won")
    ends = [bot.http.get(f"{first.url}/api/v1/duels/{key}").json() for bot in (fast, slow)]
    assert [(one["result"], one["rating_after"]) for one in ends] == [("won", 1598), ("lost", 1402)]
    assert ends[0]["rival"]["ms"] == ends[1]["ms"] > won["ms"]

    first.sql("DELETE FROM games_stockeddeal")
    refused = fast.http.post(f"{first.url}/api/v1/duels", json={"game": GAME})
    assert (refused.status_code, refused.headers["Retry-After"]) == (425, "3")
