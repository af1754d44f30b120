"""What curators ask of the solver."""

from datetime import date, timedelta
from unittest import mock

import pytest

from games.common import days
from games.curation import calendar as curation_calendar
from games.curation import order_worker, orders
from games.dailies import pool, schedule
from games.deals import proving
from games.engine import is_won, play_line
from games.engine.numbers import microsoft_deck
from games.health import heartbeats, status
from games.models import Daily, Deal, ProvedDeal
from games.models.curating import Order
from tests.support.deals import KNOWN, make_daily
from tests.support.staff import make_unproved, post

pytestmark = pytest.mark.usefixtures("db", "at_noon")

LONG_ENOUGH = 3600


@pytest.fixture
def curator(curator, settings, monkeypatch):
    """The curator of a Penguin site whose calendar is full."""
    settings.GAMES = ["penguin"]
    monkeypatch.setattr(schedule, "DAYS_AHEAD", 0)
    monkeypatch.setattr(schedule, "DAYS_BEHIND", 0)
    make_daily("penguin", suits="DCHS")
    return curator


def undecided(deck=KNOWN["penguin"][0], game="penguin"):
    return Deal.objects.create(game=game, deck=deck, rules_version=1, verdict="unknown", note="Odd")


def kill_the_worker_in_a_search():
    left = []

    def die(*arguments, **options):
        left.append(Order.objects.get())
        raise SystemExit

    with mock.patch.object(proving, "solve_again", die), pytest.raises(SystemExit):
        order_worker.work(seconds=LONG_ENOUGH)
    left[0].save()  # a killed process would not have tidied up


def test_an_order_adds_just_the_deals_asked_for_and_shows_its_progress(curator):
    post(curator, "order/place/", game="penguin", grade=4, count=2)
    assert "0 of 2 made" in curator.get("/admin/games/order/").text
    order_worker.work(seconds=LONG_ENOUGH)
    assert list(pool.of("penguin").values_list("grade", "source")) == [(4, "order")] * 2
    assert Order.objects.get().state == "done"
    assert "2 of 2 made" in curator.get("/admin/games/order/").text


def test_the_coming_days_go_before_an_order(curator, monkeypatch):
    monkeypatch.setattr(schedule, "DAYS_AHEAD", 1)
    monkeypatch.setattr(schedule, "DAYS_BEHIND", 0)
    post(curator, "order/place/", game="penguin", grade=1, count=100)
    order_worker.work(seconds=0)
    assert not schedule.open_days(["penguin"])
    assert Order.objects.values_list("state", "tries").get() == ("open", 1)


def test_orders_are_bounded_and_can_be_cancelled(curator, monkeypatch):
    monkeypatch.setattr(orders, "MOST_OPEN", 2)
    assert "How many:" in post(curator, "order/place/", game="penguin", grade=1, count=101)
    said = [post(curator, "order/place/", game="penguin", grade=1, count=9) for _ in range(3)]
    assert "open already" in said[-1]
    cancelled, slow = Order.objects.order_by("pk")
    post(curator, f"order/{cancelled.pk}/cancel/")
    Order.objects.filter(pk=slow.pk).update(seconds_spent=slow.seconds)
    order_worker.work(seconds=LONG_ENOUGH)
    assert set(Order.objects.values_list("state", "tries")) == {("cancelled", 0), ("gave_up", 1)}


def test_the_worker_fills_a_month_beyond_the_usual_days(curator, monkeypatch):
    monkeypatch.setattr(schedule, "end_of_month", lambda first: first + timedelta(days=1))
    post(curator, "daily/fill/", game="penguin", month="2027-06")
    order_worker.work(seconds=LONG_ENOUGH)
    assert not schedule.gaps("penguin", date(2027, 6, 1), date(2027, 6, 2))
    assert Order.objects.values_list("state", "made").get() == ("done", 2)


def test_the_calendar_says_that_it_is_being_filled_only_while_the_worker_is_heard(
    curator, time_machine
):
    def calendar():
        return curator.get("/admin/games/daily/?game=penguin&month=2027-06").text

    post(curator, "daily/fill/", game="penguin", month="2027-06")
    heartbeats.record("worker"), heartbeats.record("beat")
    assert "The worker is filling" in calendar()
    time_machine.shift(status.SILENT_AFTER + timedelta(seconds=1))
    assert "Waiting for the worker" in calendar() and "is filling" not in calendar()


def test_a_search_that_a_killed_worker_had_begun_is_taken_up_again(curator, time_machine):
    deal = undecided()
    post(curator, f"deal/{deal.pk}/solve/", seconds=30)
    assert "already working" in post(curator, f"deal/{deal.pk}/solve/", seconds=60)
    kill_the_worker_in_a_search()
    order_worker.work(seconds=LONG_ENOUGH)
    assert not ProvedDeal.objects.filter(pk=deal.pk).exists()

    time_machine.shift(timedelta(minutes=2))
    order_worker.work(seconds=LONG_ENOUGH)
    proved = ProvedDeal.objects.get(pk=deal.pk)
    assert is_won(play_line(proved.opening(), proved.proof.split()))
    assert (proved.verdict, proved.note, proved.created_at) == ("won", "Odd", deal.created_at)
    assert Order.objects.get().state == "done"
    assert "already decided" in post(curator, f"deal/{deal.pk}/solve/", seconds=30)


def test_a_search_that_keeps_killing_the_worker_is_given_up(curator, time_machine):
    post(curator, "deal/", action="solve_again", _selected_action=[undecided().pk])
    for _ in range(3):
        kill_the_worker_in_a_search()
        time_machine.shift(timedelta(minutes=5))
    order_worker.work(seconds=LONG_ENOUGH)
    assert Order.objects.values_list("state", "deal__verdict").get() == ("gave_up", "unknown")


def test_pruning_spares_imports_and_deals_being_solved_again(curator, monkeypatch, settings):
    settings.GAMES = ["freecell"]
    monkeypatch.setattr(proving, "UNPROVED_KEPT", 1)
    make_unproved("freecell", seed=1)
    imported = make_unproved("freecell", source="import")
    searched = make_unproved("freecell", "unknown", seed=2)
    orders.order_search(deal=searched, seconds=10, by=curator.player)
    new = proving.add_deal(game="freecell", deck=microsoft_deck(11982))
    assert set(Deal.objects.filter(game="freecell")) == {imported, searched, new}


def test_a_deal_that_turns_out_to_have_a_public_number_leaves_the_calendar():
    deal = proving.add_deal(game="freecell", deck=microsoft_deck(617), source="import")
    curation_calendar.pin(deal=deal, day=days.today() + timedelta(days=2), by=None)
    proving.add_numbered_deal(617)
    assert ProvedDeal.objects.values_list("number", "is_public").get() == (617, True)
    assert not Daily.objects.exists()
