"""Scores under changes that overlap, which only PostgreSQL allows."""

import pytest

from games.common import days
from leaderboards.boards.periods import Period, Span
from leaderboards.seasons import scoring, standings
from tests.support.boards import daily_of
from tests.support.databases import overlap
from tests.support.deals import make_result
from tests.support.medals import GOLD, set_times

pytestmark = pytest.mark.usefixtures("postgres_db", "at_noon")


def test_a_win_during_medal_times_or_during_a_count_is_scored_once_and_rightly():
    daily = daily_of()
    make_result(daily, GOLD)

    def win_and_count():
        make_result(daily, GOLD)
        scoring.refresh()

    overlap(lambda: set_times(daily), win_and_count)
    make_result(daily, GOLD)
    overlap(scoring.refresh, win_and_count)
    table = standings.table(period=Period.around(days.today(), Span.WEEK), limit=9)
    assert (table.total, [entry.points for entry in table.entries]) == (4, [4] * 4)
