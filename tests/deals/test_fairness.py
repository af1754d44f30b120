"""Lotteries stay off the calendar. The bot's result is set here, and tested in `tests/bots`."""

from datetime import timedelta

import pytest

from games.common import days
from games.curation import calendar
from games.dailies import schedule
from games.deals import fairness, review
from games.models import Daily
from tests.support.deals import make_deal
from tests.support.staff import make_pool

pytestmark = pytest.mark.django_db


@pytest.fixture
def pool_won(monkeypatch):
    """Makes a pool of Golf deals that the bot wins so often."""
    percents = {}
    monkeypatch.setattr(fairness, "percent_won", lambda opening: percents[" ".join(opening.deck)])

    def pool_won(*each):
        deals = make_pool(*[3] * len(each), game="golf")
        percents.update(zip((deal.deck for deal in deals), each, strict=True))
        return deals

    return pool_won


def schedule_day(ahead):
    day = days.today() + timedelta(days=ahead)
    schedule.assign(game="golf", day=day, any_grade=True, prepare=fairness.measure)
    return Daily.objects.filter(date=day).values_list("deal", flat=True).first()


def test_a_lottery_is_passed_over_and_shown_to_curators_who_can_let_it_in(pool_won, curator):
    lottery, fair = pool_won(25, 33)
    assert [schedule_day(1), schedule_day(2)] == [fair.pk, None]
    assert "wins 25%: a lottery" in curator.get("/admin/games/deal/?use=lottery").text
    review.approve(deal=lottery, by=None)
    assert schedule_day(2) == lottery.pk


def test_a_game_that_the_bot_never_wins_still_gets_dailies(pool_won):
    assert pool_won(0, 0, 0, 0)[-1].pk == schedule_day(1)


def test_a_coming_day_loses_an_unmeasured_lottery_unless_it_is_pinned_or_today(pool_won):
    todays, unpinned, pinned = pool_won(0, 0, 0)
    for ahead, deal in enumerate([todays, unpinned]):
        schedule.create(game="golf", day=days.today() + timedelta(days=ahead), deal_id=deal.pk)
    calendar.pin(deal=pinned, day=days.today() + timedelta(days=2), by=None)
    list(fairness.check_coming(["golf"]))
    assert set(Daily.objects.values_list("deal", flat=True)) == {todays.pk, pinned.pk}


def test_a_game_with_no_hidden_cards_has_no_lotteries(pool_won):
    deal = make_deal("penguin")
    list(fairness.check_pool(["penguin"]))
    deal.refresh_from_db()
    assert (deal.careful_percent, deal.is_lottery) == (None, False)
