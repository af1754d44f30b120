import pytest

from accounts.players import create_guest
from games.bots import playing, strengths
from games.dailies import pool, schedule
from games.deals import stocking, supply
from games.duels import stock
from games.freeplay import deals as free_deals
from games.health import status
from games.models import Daily, ProvedDeal
from games.races import deals as race_deals
from tests.support.duels import meet, stock_up

pytestmark = pytest.mark.usefixtures("db", "at_noon")


def test_a_stocked_deal_has_been_played_by_every_bot_and_is_kept_from_the_dailies():
    stocking.add_duel_deal("golf")
    deal = ProvedDeal.objects.get()
    assert not (deal.is_public or pool.of("golf").exists())
    runs = list(deal.bot_runs.order_by("strength"))
    assert [(run.strength, run.rating) for run in runs] == [
        (each, strengths.rating("golf", each)) for each in strengths.STRENGTHS
    ]
    for run in runs:
        assert (run.percents[-1] == 100) == run.is_won
        assert run.times == sorted(run.times) and run.times[-1] <= run.ms
    [side] = meet(create_guest())
    assert (side.duel.deal, side.bot.strength) == (deal, strengths.ORDINARY)


def test_a_deal_that_a_curator_rejects_is_not_dealt():
    stock_up(1)
    ProvedDeal.objects.update(review="rejected")
    assert meet(create_guest()) == [None]


def test_an_empty_variant_is_stocked_first_and_then_the_one_in_use(monkeypatch):
    monkeypatch.setattr(stock, "SIZE", 3)
    stock_up(5), stock_up(2, "penguin")
    meet(create_guest()), meet(create_guest())
    assert status.duel_deals() == {"golf": 3, "penguin": 2}
    assert stock.most_needed(["penguin", "golf", "yukon"]) == "yukon"
    assert stock.most_needed(["penguin", "golf"]) == "golf"
    assert stock.most_needed(["penguin", "golf"], size=2) is None


@pytest.fixture
def small_site(monkeypatch, settings):
    settings.GAMES = ["golf"]
    monkeypatch.setattr(schedule, "DAYS_AHEAD", 2)
    monkeypatch.setattr(schedule, "DAYS_BEHIND", 0)
    for name, value in {"PATIENCE_TODAY": -1, "PATIENCE_LATER": -1, "POOL_SIZE": 0}.items():
        monkeypatch.setattr(supply, name, value)
    monkeypatch.setattr(supply, "LONGEST_TURN", 3600)
    monkeypatch.setattr(race_deals, "STOCK", 0)
    for name in ("FIRST_DEALS", "BALANCED_BY", "UNSERVED"):
        monkeypatch.setattr(free_deals, name, 0)


def test_the_calendar_is_filled_though_duels_take_every_deal_that_is_made(small_site, monkeypatch):
    days_filled = []

    def make_and_lose(game):
        days_filled.append(Daily.objects.count())
        return len(days_filled) < 50

    monkeypatch.setattr(supply, "add_duel_deal", make_and_lose)
    supply.supply(seconds=3600)
    assert (days_filled[0], days_filled[10]) == (1, 3)


def test_a_fault_in_the_bots_stops_only_the_duels(small_site, monkeypatch, caplog):
    monkeypatch.setattr(playing, "play", lambda *_: 1 / 0)
    supply.supply(seconds=3600)
    assert (Daily.objects.count(), stock.of("golf").count()) == (3, 0)
    assert "The bots failed" in caplog.text
