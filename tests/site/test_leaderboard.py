from datetime import timedelta

import pytest
from django.utils import timezone

from leaderboards.models import Board
from leaderboards.results import rank_of
from leaderboards.standings import standings
from tests.support.deals import make_daily, make_result

pytestmark = pytest.mark.usefixtures("db", "at_noon")


def board_of(daily, limit=100, viewer=None):
    return standings(game=daily.game, day=daily.date, limit=limit, viewer=viewer)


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
    with django_assert_max_num_queries(7):
        board = board_of(daily, limit=3, viewer=runs[rank - 1].player)
    assert (board.total, len(board.entries), board.me.rank) == (12, 3, rank)
    assert [(entry.rank, entry.ms) for entry in board.around] == [(n, n) for n in around]


def test_each_variant_and_day_has_its_own_board(client):
    daily = make_daily("penguin")
    make_result(make_daily("australian"), 10)
    make_result(make_daily("penguin", daily.date - timedelta(days=1), suits="DCHS"), 10)
    assert client.get(f"/api/v1/leaderboards/penguin/{daily.date}").json()["total"] == 0
    assert rank_of(make_result(daily, 20).pk) == 1


def test_deleting_a_player_closes_the_ranks_and_tells_watchers():
    daily = make_daily("penguin")
    leader, second = make_result(daily, 10), make_result(daily, 20)
    version = Board.objects.get().version
    leader.player.delete()
    assert rank_of(second.pk) == 1
    assert Board.objects.get().version > version
