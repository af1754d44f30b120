from datetime import timedelta

import pytest
from django.db.models.signals import pre_save

from games.common import days
from games.curation import calendar as curating
from games.dailies import pool, schedule
from games.deals import review, supply
from games.duels import stock
from games.freeplay import deals as free_deals
from games.medals import reckoning, tasks, times
from games.models import Daily, MedalTimes
from games.races import deals as race_deals
from tests.support.deals import make_daily, make_deal
from tests.support.medals import GOLD, set_times

pytestmark = pytest.mark.usefixtures("db", "at_noon")

LONG_ENOUGH = 3600
DAY = timedelta(days=1)


@pytest.fixture(autouse=True)
def small_site(monkeypatch, settings):
    settings.GAMES = ["golf"]
    monkeypatch.setattr(reckoning, "failed_deals", set())
    monkeypatch.setattr(schedule, "DAYS_AHEAD", 1)
    monkeypatch.setattr(schedule, "DAYS_BEHIND", 0)
    monkeypatch.setattr(supply, "POOL_SIZE", 1)
    monkeypatch.setattr(supply, "LONGEST_TURN", LONG_ENOUGH)
    for name in ("PATIENCE_TODAY", "PATIENCE_LATER"):
        monkeypatch.setattr(supply, name, -1)
    monkeypatch.setattr(stock, "most_needed", lambda *_: None)
    monkeypatch.setattr(race_deals, "STOCK", 1)
    for name in ("FIRST_DEALS", "BALANCED_BY", "UNSERVED"):
        monkeypatch.setattr(free_deals, name, 1)


def test_a_deal_has_its_times_before_it_has_a_day_and_no_other_deal_gets_any():
    found = []

    def note(instance, **kwargs):
        found.append(times.of(instance))

    pre_save.connect(note, Daily)
    try:
        supply.supply(seconds=LONG_ENOUGH)
    finally:
        pre_save.disconnect(note, Daily)
    assert len(found) == MedalTimes.objects.count() == 2
    assert all(0 < each.gold < each.silver < each.bronze for each in found)
    assert pool.of("golf").exists()


def test_an_upgraded_site_gets_todays_times_first_and_keeps_those_that_it_has():
    earlier, past, today, coming = (
        make_daily("golf", days.today() + ahead * DAY, suits)
        for ahead, suits in zip((-2, -1, 0, 1), ["CDHS", "DCHS", "HDCS", "SDHC"], strict=True)
    )
    set_times(earlier)
    supply.supply(seconds=0)
    assert [bool(times.of(daily)) for daily in (past, today, coming)] == [False, True, False]
    supply.supply(seconds=LONG_ENOUGH)
    assert times.of(past) and times.of(coming)
    tasks.reckon_medal_times(earlier.deal_id)
    assert times.of(earlier).gold == GOLD


def test_times_follow_a_swapped_deal():
    today, later = set_times(make_daily("golf")), make_daily("golf", days.today() + DAY, "DCHS")
    curating.swap(game="golf", one=today.date, other=later.date, by=None)
    assert [bool(times.of(daily)) for daily in Daily.objects.order_by("date")] == [False, True]


@pytest.mark.parametrize("change", ["pin", "swap", "reject", "fill"])
def test_a_deal_that_a_curator_puts_on_today_is_reckoned_at_once(
    change, queued, django_capture_on_commit_callbacks
):
    today, deal = days.today(), make_deal("golf", "DCHS")
    old = None if change == "fill" else set_times(make_daily("golf"))
    with django_capture_on_commit_callbacks(execute=True):
        if change == "reject":
            review.reject(deal=old.deal, note="Dull", by=None)
        elif change == "fill":
            schedule.fill(game="golf", first=today, last=today, any_grade=True)
        else:
            curating.pin(deal=deal, day=today + DAY * (change == "swap"), by=None)
        if change == "swap":
            curating.swap(game="golf", one=today, other=today + DAY, by=None)
    assert queued == [(deal.pk,)]
    tasks.reckon_medal_times(deal.pk)
    assert times.of(Daily.objects.get(date=today))


def test_a_day_gets_its_deal_even_if_the_bots_fail(monkeypatch, caplog):
    monkeypatch.setattr(reckoning, "medal_times", lambda *_: 1 / 0)
    make_deal("golf", grade=schedule.grade_for(days.today()))
    supply.supply(seconds=0)
    assert times.of(Daily.objects.get(date=days.today())) is None
    assert caplog.text.count("No medal times") == 1
