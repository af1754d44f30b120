from datetime import timedelta

import pytest
from django.test import Client

from accounts.guests.merging import merge
from accounts.players import create_guest
from games.models import Run
from games.moderation import rulings
from games.runs import verifying
from leaderboards.boards import recount
from leaderboards.boards.day_board import standings
from leaderboards.leagues import leagues
from tests.support import duels
from tests.support.boards import make_account, set_player
from tests.support.copies import browser_of, entries, show_solution, surveyed_daily, win_by
from tests.support.deals import make_daily, make_result, start_run
from tests.support.ended_runs import end_run
from tests.support.staff import make_staff

pytestmark = pytest.mark.usefixtures("transactional_db", "at_noon")

DUEL_MS = 120_000


@pytest.fixture
def daily():
    return make_daily("golf")


def duel(player, ms=DUEL_MS, game="golf"):
    """Wins one against a bot, or gives it up if there is no time."""
    duels.stock_up(1, game)
    [side] = duels.meet(player, game=game)
    if ms:
        duels.win(side, ms)
    else:
        duels.give_up(side)
    return side.run


def veteran(game="golf"):
    player = duels.established(game=game)
    duel(player, game=game)
    return player


def win_in(daily, ms, player):
    count = len(duels.LINE)
    times = [ms * n // count for n in range(1, count + 1)]
    return end_run(start_run(daily, player), duels.LINE, times)


def ticked(daily):
    listed = [entry["run"] for entry in entries(daily, among="verified")]
    assert listed == [entry["run"] for entry in entries(daily) if entry["verified"]]
    assert not recount.differences()
    return listed


def lack(daily, player):
    return browser_of(player).get(f"/api/v1/dailies/golf/{daily.date}").json()["unverified"]


@pytest.mark.usefixtures("each_database")
def test_a_win_is_verified_only_at_a_pace_that_established_duels_vouch_for(daily):
    believable, too_fast = win_in(daily, 100_000, veteran()), win_in(daily, 40_000, veteran())
    newcomer = create_guest()
    duel(newcomer)
    win_in(daily, DUEL_MS, newcomer)
    win_in(daily, DUEL_MS, veteran("tripeaks"))
    assert ticked(daily) == [believable.key]
    assert lack(daily, believable.player) is None
    assert lack(daily, too_fast.player)["obstacle"] == "unproven"
    assert lack(daily, newcomer) == {"obstacle": "provisional", "duels_to_go": 9}


def test_a_deal_of_fewer_moves_may_be_won_faster():
    wins = [(100_000, 100), (300_000, 100)]
    assert verifying.least_believable_ms(100, wins) == 73_000
    assert verifying.least_believable_ms(50, wins) == 35_500


def test_ten_duels_given_up_buy_no_tick_and_a_won_one_brings_it_later_that_day(daily):
    run = win_in(daily, 100_000, create_guest())
    for _ in range(10):
        duel(run.player, None)
    assert not duels.rating_of(run.player).is_provisional and ticked(daily) == []
    duel(run.player)
    assert ticked(daily) == [run.key]


def test_a_closed_board_gains_no_tick(daily, time_machine):
    run = win_in(daily, 100_000, duels.established())
    time_machine.shift(timedelta(hours=14))
    duel(run.player)
    assert ticked(daily) == [] and lack(daily, run.player) is None


def test_hiding_the_duel_that_vouched_takes_the_tick_until_that_is_undone(daily):
    vouching = duel(player := duels.established())
    run, moderator = win_in(daily, 100_000, player), make_staff("Moderator")
    assert ticked(daily) == [run.key]
    hiding = rulings.review(
        moderator=moderator, run=vouching, action=rulings.Action.HIDE, reason=""
    )
    assert ticked(daily) == []
    rulings.undo(moderator=moderator, ruling=hiding)
    assert ticked(daily) == [run.key]


def test_a_withheld_duel_vouches_for_nothing(daily):
    player = veteran()
    Run.objects.filter(pk=duel(player, 20_000).pk).update(review=Run.Review.HIDDEN)
    win_in(daily, 30_000, player)
    assert ticked(daily) == []


def test_a_merge_brings_the_tick_and_a_ban_takes_the_win_away(daily):
    account = duels.established(player=make_account())
    duel(account)
    run = win_in(daily, 100_000, create_guest())
    merge(guest=run.player, into=account)
    assert ticked(daily) == [run.key]
    set_player(account, is_banned=True)
    assert ticked(daily) == []


def test_a_copy_has_no_tick_unless_a_moderator_clears_it(settings, moderator):
    daily, player = surveyed_daily("australian"), veteran("australian")
    settings.FAIR_PLAY = True
    show_solution(daily)
    copy = win_by(daily, player=player)
    assert copy.is_believable and ticked(daily) == []
    ruling = rulings.acquit(moderator=moderator.player, run=copy, reason="Their own")
    assert ticked(daily) == [copy.key]
    rulings.undo(moderator=moderator.player, ruling=ruling)
    assert ticked(daily) == []


def test_a_hidden_player_keeps_the_tick_in_a_league(daily):
    player = veteran()
    win_in(daily, 100_000, player)
    league = leagues.create(player=player, name="Club")
    set_player(player, is_hidden=True)
    [entry] = standings(game="golf", day=daily.date, limit=5, among=league).entries
    assert entry.verified and ticked(daily) == []


def test_the_boards_page_has_the_filter_and_tells_only_the_player_what_they_lack(daily):
    verified, plain = win_in(daily, 100_000, veteran()), make_result(daily, 50_000)
    address = f"/golf/daily/{daily.date}/board/?among=verified"
    public, own = Client().get(address).text, browser_of(plain.player).get(address).text
    assert verified.player.name in public and plain.player.name not in public
    assert "10 to go" in own and 'href="/golf/duel/"' in own and "10 to go" not in public
