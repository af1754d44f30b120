from datetime import timedelta

import pytest
from django.db import IntegrityError, connection, transaction

from games.common import days
from games.dailies import pool, schedule
from games.deals import proving, supply
from games.duels import stock
from games.engine import MoveError, get_variant, is_won, play_line
from games.engine.numbers import microsoft_deck
from games.freeplay import deals as freeplay_deals
from games.models import Daily, Deal, ProvedDeal
from games.races import deals as race_deals
from tests.support.deals import KNOWN, make_daily, make_deal

pytestmark = pytest.mark.usefixtures("db", "at_noon")

LONG_ENOUGH = 3600


@pytest.fixture(autouse=True)
def small_and_patient(monkeypatch):
    monkeypatch.setattr(schedule, "DAYS_AHEAD", 2)
    monkeypatch.setattr(schedule, "DAYS_BEHIND", 0)
    monkeypatch.setattr(supply, "POOL_SIZE", 3)
    monkeypatch.setattr(stock, "SIZE", 2)
    for name in ("FIRST_DEALS", "BALANCED_BY", "UNSERVED"):
        monkeypatch.setattr(freeplay_deals, name, 3)
    monkeypatch.setattr(supply, "LONGEST_TURN", LONG_ENOUGH)


def test_supply_fills_today_first_then_later_days_and_the_pool_and_then_stops(settings):
    settings.GAMES = ["penguin", "golf"]
    supply.supply(seconds=LONG_ENOUGH)

    made = list(Daily.objects.order_by("pk").select_related("deal"))
    coming = [days.today() + timedelta(days=ahead) for ahead in range(3)]
    assert [(d.date, d.game) for d in made] == [(day, g) for day in coming for g in settings.GAMES]
    for daily in made:
        assert is_won(play_line(daily.deal.opening(), daily.deal.proof.split()))
        assert (daily.deal.verdict, daily.deal.is_public) == ("won", False)
    assert all(pool.of(game).count() >= supply.POOL_SIZE for game in settings.GAMES)
    assert all(freeplay_deals.on_offer(game).count() >= 3 for game in settings.GAMES)

    deals = list(Deal.objects.all())
    supply.supply(seconds=LONG_ENOUGH)
    assert list(Deal.objects.all()) == deals


def test_a_new_site_gets_the_months_earlier_days_and_the_lead_games_first(
    settings, monkeypatch, time_machine
):
    time_machine.shift(timedelta(days=-10))
    settings.GAMES, settings.FAIR_PLAY = ["golf", "penguin", "tripeaks"], False
    monkeypatch.setattr(schedule, "DAYS_BEHIND", 30)
    monkeypatch.setattr(schedule, "DAYS_AHEAD", 0)
    monkeypatch.setattr(freeplay_deals, "FIRST_DEALS", 0)
    monkeypatch.setattr(stock, "SIZE", 0)
    for game in settings.GAMES:
        for suits, grade in [("CDHS", 5), ("CDSH", 4), ("CHDS", 4)]:
            make_deal(game, suits, grade)
    for _ in range(18):  # a round of no seconds does one piece of work
        if Daily.objects.count() < 9:
            supply.supply(seconds=0)

    made = Daily.objects.order_by("pk")
    assert [(daily.date.day, daily.game) for daily in made] == [
        *((3, "golf"), (3, "penguin"), (3, "tripeaks")),
        *((2, "golf"), (2, "penguin"), (1, "golf"), (1, "penguin")),
        *((2, "tripeaks"), (1, "tripeaks")),
    ]
    assert not made.filter(deal__medal_times=None).exists()


def test_an_old_sites_gaps_are_left_alone(monkeypatch, time_machine):
    monkeypatch.setattr(schedule, "DAYS_BEHIND", 30)
    make_daily("penguin")
    time_machine.shift(timedelta(days=1))
    assert [day.day for day, _ in schedule.earlier_days(["golf"])] == [*range(12, 0, -1)]
    time_machine.shift(timedelta(days=1))
    assert schedule.earlier_days(["golf"]) == []


def test_an_unwinnable_deal_is_stored_with_its_verdict_and_stays_out_of_the_pool():
    deal = proving.add_deal(game="freecell", deck=microsoft_deck(11982))
    assert (deal.verdict, deal.proved) == ("lost", None)
    assert not pool.of("freecell").exists()


def test_more_free_play_deals_are_made_as_they_are_used(settings, monkeypatch):
    settings.GAMES = ["golf"]
    monkeypatch.setattr(schedule, "DAYS_AHEAD", 0)
    monkeypatch.setattr(stock, "SIZE", 0)
    monkeypatch.setattr(race_deals, "STOCK", 0)
    supply.supply(seconds=LONG_ENOUGH)
    before = freeplay_deals.on_offer("golf").update(times_served=1)
    supply.supply(seconds=LONG_ENOUGH)
    assert freeplay_deals.on_offer("golf").count() == before + 3


def test_today_is_filled_however_short_the_round(settings):
    settings.GAMES = ["penguin", "golf"]
    supply.supply(seconds=0)
    assert set(Daily.objects.values_list("date", "game")) == {
        (days.today(), g) for g in settings.GAMES
    }


def test_a_game_that_is_seldom_won_waits_until_the_others_have_their_deals(settings, monkeypatch):
    settings.GAMES, settings.FAIR_PLAY = ["golf", "penguin"], False
    monkeypatch.setattr(supply, "MOST_WASTE", 0)
    monkeypatch.setattr(supply, "POOL_SIZE", 0)
    monkeypatch.setattr(race_deals, "STOCK", 0)
    monkeypatch.setattr(schedule, "DAYS_AHEAD", 1)
    monkeypatch.setattr(stock, "SIZE", 0)
    for game in settings.GAMES:
        make_daily(game)
        make_deal(game, "DCHS", schedule.grade_for(days.today() + timedelta(days=1)))
    shuffle, dailies_at_each_miss = proving.try_shuffle, []

    def lose_golf_at_first(game, **options):
        if game == "golf" and len(dailies_at_each_miss) < 2:
            return dailies_at_each_miss.append(Daily.objects.count())
        return shuffle(game, **options)

    monkeypatch.setattr(proving, "try_shuffle", lose_golf_at_first)
    supply.supply(seconds=LONG_ENOUGH)
    assert dailies_at_each_miss == [2, 4]
    assert freeplay_deals.on_offer("golf").count() >= freeplay_deals.FIRST_DEALS


def test_the_week_runs_from_easy_on_monday_to_hard_on_sunday():
    orders = ["CDHS", "CDSH", "CHDS", "CHSD", "CSDH", "CSHD", "DCHS"]
    for suits, grade in zip(orders, [4, 2, 5, 1, 3, 2, 4], strict=True):
        make_deal("penguin", suits, grade)
    monday = days.today() + timedelta(days=7 - days.today().weekday())
    for ahead in range(7):
        assert schedule.assign(game="penguin", day=monday + timedelta(days=ahead))
    assert [daily.deal.grade for daily in Daily.objects.order_by("date")] == [1, 2, 2, 3, 4, 4, 5]


def test_a_day_takes_the_nearest_grade_only_when_told_and_never_a_deal_of_free_play():
    wednesday = days.today()
    make_deal("penguin", "CDHS", grade=2, is_public=True)
    make_deal("penguin", "CDSH", grade=5)
    nearest = make_deal("penguin", "CHDS", grade=3)
    assert not schedule.assign(game="penguin", day=wednesday)
    assert schedule.assign(game="penguin", day=wednesday, any_grade=True)
    assert Daily.objects.get().deal == nearest


def test_the_database_allows_a_day_one_deal_and_a_deal_one_day():
    daily = make_daily("penguin")
    for date, deal in [
        (daily.date, make_deal("penguin", "DCHS")),
        (daily.date + timedelta(days=1), daily.deal),
    ]:
        with pytest.raises(IntegrityError), transaction.atomic():
            Daily.objects.create(game="penguin", date=date, deal=deal)


def test_the_database_keeps_an_unproved_deal_off_the_calendar():
    deck = " ".join(get_variant("penguin").pack)
    unproved = Deal.objects.create(game="penguin", deck=deck, rules_version=1, verdict="unknown")
    with pytest.raises(IntegrityError), transaction.atomic():
        Daily.objects.bulk_create([Daily(game="penguin", date=days.today(), deal_id=unproved.pk)])
        connection.check_constraints()


@pytest.mark.parametrize("spoil", [lambda proof: proof[:-1], lambda proof: proof[1:]])
def test_a_proof_is_stored_only_if_the_engine_replays_it_to_a_win(spoil):
    deck, proof = KNOWN["penguin"]
    with pytest.raises((ValueError, MoveError)):
        ProvedDeal.objects.create(
            game="penguin", deck=deck, proof=" ".join(spoil(proof)), rules_version=1, grade=1
        )
    assert not Deal.objects.exists()


def test_a_new_sites_first_free_deal_is_an_easy_one(settings, monkeypatch):
    settings.GAMES = ["penguin", "golf"]
    # With room for so many others, an easy deal is sure to come.
    monkeypatch.setattr(supply, "POOL_SIZE", 200)
    while not all(freeplay_deals.on_offer(game).exists() for game in settings.GAMES):
        supply.supply(seconds=0)
    for game in settings.GAMES:
        assert freeplay_deals.on_offer(game).earliest("pk").grade in freeplay_deals.EASY_GRADES
