import secrets
from itertools import permutations

import pytest
from django.db import transaction
from django.test import Client

from accounts.models import Player
from games.dailies import pool
from games.deals import proving
from games.engine.numbers import microsoft_deck
from games.freeplay import deals as freeplay_deals
from games.models import Deal
from leaderboards.models import Result
from tests.support.accounts import send
from tests.support.deals import (
    FREE,
    deciding_line,
    make_daily,
    make_deal,
    make_free_deal,
    start_run,
    win_run,
)

pytestmark = pytest.mark.usefixtures("db", "at_noon")

WIN = deciding_line("penguin", *FREE["penguin"])


def report(client, deal, moves, ms=1000, key=None):
    return send(
        client, "POST me/games", key=key or secrets.token_hex(16), deal=deal.pk, moves=moves, ms=ms
    )


def statistics(client):
    return client.get("/api/v1/me/statistics").json()


def test_deals_are_handed_out_by_grade_the_least_used_first(client):
    orders = ["".join(order) for order in permutations("CDHS")]
    deals = [make_free_deal("penguin", suits=orders[n], grade=1 + n // 3) for n in range(6)]

    def ask(wanted, **more):
        return {
            deal["id"]
            for deal in send(client, "POST free/penguin/deals", wanted=wanted, **more).json()
        }

    assert ask([2, 1, 0, 0, 5]) == {deals[n].pk for n in (0, 1, 3)}
    assert ask([1, 1, 0, 0, 0], without=[deals[4].pk]) == {deals[2].pk, deals[5].pk}


def test_free_play_reaches_no_daily_and_no_deal_of_the_pool(transactional_db, client):
    for deal in (make_daily("penguin").deal, make_deal("penguin", "DCHS")):
        assert client.get(f"/api/v1/deals/{deal.pk}").status_code == 404
        assert send(client, "POST hints", deal=deal.pk, moves=[]).status_code == 404
        assert report(client, deal, []).status_code == 404
    assert send(client, "POST free/penguin/deals", wanted=[5] * 5).json() == []


def test_a_run_gives_no_hint_over_http_until_the_asker_has_ended_their_own(
    transactional_db, client
):
    daily = make_daily("penguin")
    rival = win_run(start_run(daily))
    own = client.post(f"/api/v1/dailies/penguin/{daily.date}/run").json()["id"]
    for key in (own, rival.key):
        assert send(client, "POST hints", run=key, moves=[]).status_code == 403


def test_microsoft_numbers_give_the_known_deals_which_stay_out_of_the_pool_and_the_offer():
    assert microsoft_deck(1)[:8] == ("JD", "2D", "9H", "JC", "5D", "7H", "7C", "5H")
    for number in (1, 1, 11982):
        with transaction.atomic():
            proving.add_numbered_deal(number)
    assert dict(Deal.objects.values_list("number", "verdict")) == {1: "won", 11982: "lost"}
    assert not pool.of("freecell").exists()
    assert not freeplay_deals.on_offer("freecell").exists()


def test_a_game_is_replayed_counted_once_and_never_ranked(client):
    deal, key = make_free_deal("penguin"), secrets.token_hex(16)
    for _ in range(2):
        assert report(client, deal, WIN, key=key).json()["is_won"]
    assert statistics(client)["penguin"]["played"] == 1
    assert statistics(Client()) == {}
    assert not Result.objects.exists()


def test_an_illegal_game_is_refused_with_the_cause(client):
    answer = report(client, make_free_deal("penguin"), [WIN[0], "s-w"])
    assert (answer.status_code, answer.json()["detail"][:17]) == (400, "Move 2 is illegal")
    assert statistics(client) == {}


def test_the_statistics_add_up_free_play_and_dailies_in_order(client):
    deal = make_free_deal("penguin")
    moves = report(client, deal, WIN, ms=9000).json()["moves"]
    for line, ms in [(WIN, 7000), (WIN, 8000), (WIN[:3], 10), (WIN, 6000)]:
        report(client, deal, line, ms)
    run = win_run(start_run(make_daily("penguin"), Player.objects.get()))
    assert statistics(client)["penguin"] == {
        "played": 6,
        "won": 5,
        "total_ms": 30_000 + run.ms,
        "best_ms": min(6000, run.ms),
        "fewest_moves": min(moves, run.moves),
        "streak": 2,
        "best_streak": 3,
        "recent_ms": [9000, 7000, 8000, 6000, run.ms],
        "timed": 5,
    }


def test_a_clock_that_stood_still_gives_a_win_and_no_time(client):
    deal = make_free_deal("penguin")
    running = [400 * (n + 1) for n in range(len(WIN))]
    for times in (running, [min(ms, 4000) for ms in running], [0] * len(WIN)):
        game = {"deal": deal.pk, "moves": WIN, "steps": WIN, "times": times, "ms": times[-1]}
        assert send(client, "POST me/games", key=secrets.token_hex(16), **game).json()["is_won"]
    tally = statistics(client)["penguin"]
    assert (tally["won"], tally["timed"], tally["best_ms"]) == (3, 1, running[-1])


def test_the_pages_kept_for_offline_use_are_the_same_for_everyone(client):
    report(client, make_free_deal("penguin"), WIN)
    for path in ("/penguin/", "/statistics/", "/offline/"):
        assert client.get(path).text == Client().get(path).text
