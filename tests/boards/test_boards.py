from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.guests.merging import merge
from accounts.models import Player
from accounts.players import create_guest, rename
from accounts.signals import visibility_changed
from games.models import Run
from leaderboards.boards import ranks, recount
from leaderboards.boards.day_board import standings
from leaderboards.boards.histogram import histogram
from leaderboards.boards.results import rank_of, sync
from leaderboards.models import Among, Board, Result, Tally
from tests.support import boards
from tests.support.boards import daily_of, make_account, set_player, set_void
from tests.support.deals import make_daily, make_result

pytestmark = pytest.mark.usefixtures("each_database", "db", "at_noon")


def board_of(daily, limit=100, **view):
    return standings(game=daily.game, day=daily.date, limit=limit, **view)


def times_on(daily, **view):
    assert recount.differences() == []
    return [entry.ms for entry in board_of(daily, **view).entries]


def test_the_order_is_unassisted_then_time_then_moves_then_finish():
    daily, now = make_daily("penguin"), timezone.now()
    figures = [
        {"ms": 50, "moves": 99, "finished_at": now},
        {"ms": 60, "moves": 80, "finished_at": now},
        {"ms": 60, "moves": 90, "finished_at": now - timedelta(seconds=1)},
        {"ms": 60, "moves": 90, "finished_at": now},
        {"ms": 10, "moves": 70, "finished_at": now, "assisted": True},
    ]
    runs = [make_result(daily, **each) for each in reversed(figures)][::-1]
    assert [entry.run for entry in board_of(daily).entries] == [run.key for run in runs]
    assert [rank_of(run.pk) for run in runs] == [1, 2, 3, 4, 5]


def test_a_dead_heat_still_gives_each_run_its_own_rank():
    daily, now = make_daily("penguin"), timezone.now()
    runs = [make_result(daily, 60, finished_at=now) for _ in range(3)]
    assert [rank_of(run.pk) for run in runs] == [1, 2, 3]


@pytest.mark.parametrize(
    ("rank", "around"), [(1, [1, 2, 3]), (8, [6, 7, 8, 9, 10]), (12, [10, 11, 12])]
)
def test_the_viewer_sees_their_own_place_and_neighbours(
    django_assert_max_num_queries, rank, around
):
    daily = make_daily("penguin")
    runs = [make_result(daily, ms) for ms in range(1, 13)]
    with django_assert_max_num_queries(5):
        board = board_of(daily, limit=3, viewer=runs[rank - 1].player)
    assert (board.total, len(board.entries), board.me.rank) == (12, 3, rank)
    assert [(entry.rank, entry.ms) for entry in board.around] == [(n, n) for n in around]


def test_each_variant_and_day_has_its_own_board(client):
    daily = make_daily("penguin")
    make_result(make_daily("australian"), 10)
    make_result(make_daily("penguin", daily.date - timedelta(days=1), suits="DCHS"), 10)
    assert client.get(f"/api/v1/leaderboards/penguin/{daily.date}").json()["total"] == 0
    assert rank_of(make_result(daily, 20).pk) == 1


def test_every_order_audience_and_page_matches_a_plain_sort():
    daily = daily_of()
    boards.crowd(daily, 1300)
    boards.assert_every_view_matches_a_plain_sort(daily, step=37)
    assert recount.differences() == []


def hold(run):
    Run.objects.filter(pk=run.pk).update(review=Run.Review.HELD)
    sync(Run.objects.filter(pk=run.pk))


@pytest.mark.parametrize(
    "take_off",
    [
        lambda run: run.player.delete(),
        lambda run: Player.objects.filter(pk=run.player_id).delete(),
        lambda run: run.delete(),
        lambda run: set_player(run.player, is_banned=True),
        lambda run: set_player(run.player, is_hidden=True),
        hold,
    ],
    ids=["deleted", "deleted in bulk", "run deleted", "banned", "hidden", "held"],
)
def test_when_the_leader_goes_the_ranks_close_and_watchers_are_told(take_off):
    daily = daily_of()
    leader, second = make_result(daily, 10), make_result(daily, 20)
    version = Board.objects.get().version
    take_off(leader)
    assert (times_on(daily), rank_of(second.pk)) == ([20], 1)
    assert ranks.winners(daily.date) == {"penguin": 1}
    assert Board.objects.get().version > version


def test_watchers_are_told_of_a_new_name_but_not_of_a_sync_that_changes_nothing():
    run = make_result(daily_of(), 10)
    version = Board.objects.get().version
    sync(Run.objects.all())
    sync(Run.objects.none())
    assert Board.objects.get().version == version
    rename(player=run.player, name="Åsa")
    assert Board.objects.get().version == version + 1


def test_a_dead_heat_keeps_its_order_through_a_ban_and_its_undoing():
    daily, now = daily_of(), timezone.now()
    first, _ = (make_result(daily, 60, finished_at=now) for _ in range(2))
    set_player(first.player, is_banned=True)
    set_player(first.player, is_banned=False)
    assert rank_of(first.pk) == 1


def test_a_voided_day_says_why_and_comes_back_whole(client, django_assert_max_num_queries):
    daily = daily_of()
    boards.crowd(daily, 60)
    url = f"/api/v1/leaderboards/penguin/{daily.date}"
    before = client.get(url).json()
    set_void(daily, "The deal <b>leaked</b>")
    voided = client.get(url).json()
    assert (voided["total"], voided["void_reason"]) == (0, "The deal <b>leaked</b>")
    assert "The deal &lt;b&gt;leaked" in client.get(f"/penguin/daily/{daily.date}/board/").text
    with django_assert_max_num_queries(11):
        set_void(daily, "")
    assert client.get(url).json() == before


def test_a_hidden_player_sees_their_own_time_and_the_place_it_would_have():
    daily = daily_of()
    runs = [make_result(daily, ms) for ms in (10, 20, 30)]
    set_player(runs[1].player, is_hidden=True)
    board = board_of(daily, viewer=runs[1].player)
    assert (board.total, board.me, board.unlisted.rank, board.unlisted.ms) == (2, None, 2, 20)
    assert ranks.places(run.pk for run in runs[1:]) == {
        runs[1].pk: ranks.Place(rank=2, total=3, is_hidden=True),
        runs[2].pk: ranks.Place(rank=2, total=2, is_hidden=False),
    }


def sign_up(guest):
    Player.objects.filter(pk=guest.pk).update(is_guest=False)
    visibility_changed.send(Player, player=guest, was_guest=True)
    return guest


def sign_in(guest):
    merge(guest=guest, into=(account := make_account()))
    return account


@pytest.mark.parametrize("become_an_account", [sign_up, sign_in])
def test_a_new_account_is_on_todays_signed_in_board_and_on_no_closed_one(become_an_account):
    guest, today, yesterday = create_guest(), daily_of(), daily_of(1)
    make_result(today, 10, player=guest)
    make_result(yesterday, 20, player=guest)
    account = become_an_account(guest)
    for is_banned in (True, False):
        set_player(account, is_banned=is_banned)
    assert times_on(today, among=Among.SIGNED_IN) == [10]
    assert times_on(yesterday, among=Among.SIGNED_IN) == []
    assert board_of(yesterday, viewer=account).me.ms == 20


def test_a_merge_leaves_both_wins_on_a_closed_board_and_the_better_is_the_players_own():
    guest, account, yesterday = create_guest(), make_account(), daily_of(1)
    make_result(yesterday, 30, player=account)
    make_result(yesterday, 10, player=guest)
    merge(guest=guest, into=account)
    assert times_on(yesterday) == [10, 30]
    assert board_of(yesterday, viewer=account).me.ms == 10
    assert board_of(yesterday, viewer=account, among=Among.SIGNED_IN).me.ms == 30


def test_places_and_leaders_of_many_days_take_one_query_each(django_assert_num_queries):
    player, own = create_guest(), []
    for days_ago in range(3):
        daily = daily_of(days_ago)
        own.append(make_result(daily, 1500 + 1000 * days_ago, player=player))
        for ms in (2000, 3000):
            make_result(daily, ms)
    with django_assert_num_queries(2):
        places = ranks.places(run.pk for run in own)
        leaders = ranks.leaders(run.daily_id for run in own)
    assert [places[run.pk].percentile for run in own] == [100, 50, 0]
    assert [leaders[run.daily_id].ms for run in own] == [1500, 2000, 2000]


@pytest.mark.parametrize(
    "damage",
    [
        lambda: Result.objects.update(ms=1),
        lambda: Run.objects.update(review=Run.Review.HELD),
        lambda: Tally.objects.update(signed_in=1),
        lambda: Board.objects.update(everyone=2),
        lambda: Board.objects.update(leaders=""),
    ],
)
def test_the_recount_finds_damage(damage):
    make_result(daily_of(), 10)
    damage()
    assert recount.differences()


def test_the_histogram_counts_everyone_once_and_gathers_the_slowest_in_one_bar():
    daily = daily_of()
    for seconds in (61, 62, 95, 100, 110, 170, 40_000):
        make_result(daily, 1000 * seconds, assisted=seconds == 95)
    bars = histogram(game=daily.game, day=daily.date)
    assert [(bar.from_ms // 1000, bar.count) for bar in bars if bar.count] == [
        *[(60, 2), (95, 1), (100, 1), (110, 1), (170, 1), (175, 1)]
    ]
    assert [bar.to_ms for bar in bars] == [*(bar.from_ms for bar in bars[1:]), None]
    assert histogram(game=daily.game, day=daily.date, among=Among.SIGNED_IN) == []
