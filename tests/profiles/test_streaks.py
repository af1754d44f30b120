from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from accounts.players import create_guest
from games.common import days
from games.models import Daily, Race, Run
from leaderboards.profiles import streaks
from tests.support.deals import make_deal, start_run, win_run

pytestmark = pytest.mark.usefixtures("db", "at_noon")

MINUTE = timedelta(minutes=1)


@pytest.fixture
def player():
    return create_guest()


def figures(player, game=None):
    streak = streaks.by_game(player, [game])[game] if game else streaks.overall(player)
    return streak.current, streak.longest


@pytest.mark.parametrize(
    ("history", "expected"),
    [
        ("...", (0, 0)),
        ("WWW", (3, 3)),
        ("WW.", (2, 2)),
        ("WWg", (2, 2)),
        ("WW..", (0, 2)),
        ("WWW.WW", (2, 3)),
        ("WWgW", (1, 2)),
        ("WLW", (3, 3)),
        ("WHW", (3, 3)),
        ("WSW", (3, 3)),
        ("WAW", (1, 1)),
        ("WvW", (2, 2)),
        ("WVW", (3, 3)),
        ("WWvv.", (2, 2)),
        ("W  W", (2, 2)),
        ("W. W", (1, 1)),
    ],
)
def test_a_streak_is_the_days_in_a_row_with_a_won_daily(calendar, player, history, expected):
    """`Calendar.live` explains the letters."""
    calendar.live(player, "penguin", history)
    assert figures(player) == figures(player, "penguin") == expected


def test_any_variant_keeps_the_overall_streak_and_only_its_own(calendar, player):
    calendar.live(player, "penguin", "WW.W")
    calendar.live(player, "golf", "..WW")
    assert figures(player) == (4, 4)
    assert (figures(player, "penguin"), figures(player, "golf")) == ((1, 2), (2, 2))


def test_a_voided_deal_excuses_its_variant_and_the_whole_day_but_no_other_variant(calendar, player):
    calendar.live(player, "penguin", "WvW")
    calendar.live(player, "golf", "W.W")
    assert figures(player) == figures(player, "penguin") == (2, 2)
    assert figures(player, "golf") == (1, 1)


def test_a_streak_can_be_read_as_it_stood_on_an_earlier_day(calendar, player):
    calendar.live(player, "penguin", "WWW.W")
    assert streaks.overall(player, days.today() - timedelta(days=3)).current == 2


def test_a_race_counts_for_no_streak(player):
    race = Race.objects.create(deal=make_deal("penguin"), starts_at=timezone.now())
    Run.objects.create(player=player, race=race, status="won", timing="on_time")
    assert figures(player) == (0, 0)


def test_wins_in_the_first_minute_of_a_day_and_the_last_of_the_next_make_two(
    calendar, player, settings, time_machine
):
    settings.TIME_ZONE = "Europe/Stockholm"
    for moment in [
        datetime(2027, 3, 26, 23, 0, 30, tzinfo=UTC),
        datetime(2027, 3, 28, 21, 59, 30, tzinfo=UTC),
    ]:
        time_machine.move_to(moment, tick=False)
        win_run(start_run(calendar.daily("penguin"), player))
    assert [daily.date.day for daily in Daily.objects.order_by("date")] == [27, 28]
    assert figures(player) == figures(player, "penguin") == (2, 2)


def test_two_wins_on_one_day_make_one(calendar, player):
    for game in ("penguin", "golf"):
        win_run(start_run(calendar.daily(game), player))
    assert figures(player) == (1, 1)


def test_a_game_going_on_at_midnight_holds_the_streak_and_a_late_win_mends_it(
    calendar, player, time_machine
):
    calendar.live(player, "penguin", "WW.")
    midnight = days.ends_at(days.today())
    run = start_run(calendar.daily("penguin"), player)
    time_machine.move_to(midnight + 2 * MINUTE)
    assert figures(player) == figures(player, "penguin") == (2, 2)
    time_machine.move_to(midnight + 61 * MINUTE)
    assert figures(player) == (0, 2)
    assert win_run(run).timing == "late"
    assert figures(player) == (3, 3)
