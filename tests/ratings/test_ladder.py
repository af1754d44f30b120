"""The ladder, and the ways up it that must not work."""

from datetime import timedelta

import pytest
from django.test import Client

from accounts import personal_data
from accounts.guests import merge_choice, merging
from accounts.players import create_guest, set_hidden
from games.common import due
from games.ratings import history
from tests.support import accounts
from tests.support.boards import make_account, set_player
from tests.support.duels import (
    GAME,
    after,
    established,
    fresh,
    give_up,
    meet,
    rating_of,
    stock_up,
    win,
)

pytestmark = pytest.mark.usefixtures("each_database", "db", "at_noon", "commits")

# Slower than the bots rated 1500 and 1300, and faster than the one rated 1100.
SLOW_MS = 350_000


def ladder(client=None, query=""):
    return (client or Client()).get(f"/api/v1/ratings/{GAME}{query}").json()


def own_rating(client):
    [own] = (one for one in client.get("/api/v1/me/ratings").json()["games"] if one["game"] == GAME)
    return own


def feed(player):
    """A new guest meets the player and gives up, and the player wins at a slow pace."""
    own, guests = meet(player, create_guest())
    give_up(guests), win(own, SLOW_MS)
    return own


def test_a_newcomer_is_provisional_and_off_the_ladder_for_ten_duels(client, guest):
    assert own_rating(client) == {"game": GAME, "rating": 1500, "is_provisional": True, "duels": 0}
    stock_up(10)
    for _ in range(10):
        assert own_rating(client)["is_provisional"] and ladder(client)["me"] is None
        win(meet(guest)[0], 170_000)
    own = own_rating(client)
    assert 1500 < own["rating"] < 1700 and not own["is_provisional"]
    entry = {"rank": 1, "name": guest.name, "rating": own["rating"], "duels": 10}
    assert ladder(client) == {"total": 1, "entries": [entry], "me": entry}


def test_equal_ratings_share_a_rank_and_some_players_are_left_out(client, guest, time_machine):
    established(2000)
    time_machine.shift(timedelta(days=30, seconds=1))
    set_player(established(1900), is_banned=True)
    set_hidden(player=established(1650, guest), is_hidden=True)
    established(1800, game="penguin")
    for rating in (1700, 1600.3, 1599.8, 1400):
        established(rating)
    shown = ladder(client)
    assert [(one["rank"], one["rating"]) for one in shown["entries"]] == [
        (1, 1700),
        (2, 1600),
        (2, 1600),
        (4, 1400),
    ]
    assert (shown["total"], shown["me"]["rank"]) == (4, 2)
    assert ladder(query="?offset=2&limit=1")["entries"] == shown["entries"][2:3]


@pytest.mark.parametrize("how", ["giving up", "walking off"])
@pytest.mark.parametrize(("bot_ms", "rating"), [(None, 1000), (100_000, 998)])
def test_not_playing_gains_nothing_even_from_a_far_stronger_rival(
    how, bot_ms, rating, time_machine
):
    stock_up(1, bots={1500: bot_ms})
    [side] = meet(player := established(1000))
    if how == "giving up":
        give_up(side)
    time_machine.move_to(after(side, hours=1))
    due.run_due()
    assert (fresh(side).result, rating_of(player).value) == ("lost" if bot_ms else "drawn", rating)


def test_wins_fed_by_guests_do_nothing_for_an_established_player():
    stock_up(3)
    player = established()
    assert [fresh(feed(player)).result for _ in range(3)] == ["won"] * 3
    assert rating_of(player).mu == 1500


def test_a_newcomer_who_is_fed_ten_wins_ends_where_honest_play_at_that_pace_does():
    stock_up(20)
    fed, honest = create_guest(), create_guest()
    for _ in range(9):
        feed(fed)
    assert rating_of(fed).value > 1800 and ladder()["total"] == 0
    feed(fed)
    for _ in range(10):
        win(meet(honest)[0], SLOW_MS)
    assert rating_of(fed).value == rating_of(honest).value < 1300


def test_each_result_warns_two_newcomers_of_what_their_live_duels_will_come_to(client, guest):
    stock_up(10)
    friend, pages = create_guest(), []
    for _ in range(10):
        sides = meet(guest, friend)
        for side in sides:
            give_up(side)
        pages.append(client.get(f"/duels/{sides[0].duel.key}/").text)
    assert "9 more duels. Live duels then count" in pages[0] and "gives 1370." in pages[0]
    assert "now established" in pages[9] and "A draw changes no" not in pages[9]


def test_a_guest_who_draws_its_way_to_a_rating_is_too_low_to_feed_anyone():
    stock_up(12)
    player, guest = established(), create_guest()
    for _ in range(10):
        for side in meet(player, guest):
            give_up(side)
            assert side.duel.kind == "live"
    assert [side.duel.kind for side in meet(player, guest)] == ["bot", "bot"]


def test_merging_guests_who_won_adds_nothing_to_an_account():
    stock_up(1)
    account, guest = established(player=make_account()), create_guest()
    win(side := meet(guest)[0])
    assert merge_choice.costs(guest=guest, account=account) == []
    merging.merge(guest=guest, into=account)
    assert (rating_of(account).mu, rating_of(account).duels) == (1500, 10)
    assert fresh(side).run.player == account


def test_a_merge_keeps_the_rating_with_more_duels_and_a_long_history(monkeypatch):
    monkeypatch.setattr(merging, "GAMES_AT_ONCE", 2)
    stock_up(6)
    account, guest = established(1400, make_account()), established(1700)
    for _ in range(5):
        win(meet(guest)[0], 1000)
    [side] = meet(guest)
    [cost] = merge_choice.costs(guest=guest, account=account)
    assert cost.startswith(f"{account.name}’s rating in Golf would go")
    merging.merge(guest=guest, into=account)
    win(side, 1000)
    points = [point.rating for point in history.points(rating_of(account))]
    assert len(points) == 6 and points == sorted(points) and points[0] > 1700

    exported = personal_data.export(account)
    assert exported["ratings"] == [{"game": GAME, "rating": points[-1], "duels": 16}]
    assert [duel["result"] for duel in exported["duels"]] == ["won"] * 6
    monkeypatch.setattr(personal_data, "GAMES_AT_ONCE", 2)
    personal_data.erase(account)
    assert ladder()["total"] == 0


def test_an_export_does_not_tell_how_an_open_duels_bot_will_do():
    stock_up(1)
    meet(player := accounts.as_guest(Client(), "Åsa"))
    exported = personal_data.export(player)
    assert (exported["duels"][0]["rival"]["ms"], exported["runs"][0]["deck"]) == (None, None)
