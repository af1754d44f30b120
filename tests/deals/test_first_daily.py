import pytest

from games.common import days
from games.deals import first_daily, supply
from games.medals import tasks, times
from games.models import Daily, Deal
from games.solver.kernels.penguin.best_first import decide
from tests.support.deals import make_daily


@pytest.fixture(autouse=True)
def two_games(monkeypatch, settings):
    settings.GAMES = ["penguin", "golf"]
    monkeypatch.setattr(supply, "PATIENCE_TODAY", -1)


def test_compiling_needs_no_database():
    first_daily.compile_solver()
    first_daily.compile_all()
    assert decide.overloads


def test_the_first_daily_opens_before_its_medal_times_and_asks_for_them(
    db, at_noon, queued, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        first_daily.make()
    daily = Daily.objects.get()
    assert (daily.game, daily.date, times.of(daily)) == ("penguin", days.today(), None)
    assert daily.deal.hardness and daily.deal.par == len(daily.deal.proof.split())
    [arguments] = queued
    tasks.reckon_medal_times(*arguments)
    assert times.of(daily)


def test_a_site_that_has_had_a_daily_is_left_to_the_supply(db):
    make_daily("golf")
    first_daily.make()
    assert Deal.objects.count() == 1
