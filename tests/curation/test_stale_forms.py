"""The admin says what a change replaces, and refuses a form drawn before someone else's change."""

from datetime import date

import pytest

from games.curation import calendar as curation_calendar
from games.curation import orders
from games.models import Daily, Deal, Run
from games.models.curating import AuditEntry, Order
from tests.support.deals import make_daily, make_result
from tests.support.staff import OpenPage, make_pool, post

pytestmark = pytest.mark.usefixtures("each_database", "db", "at_noon")

ONE, TWO = date(2027, 1, 20), date(2027, 1, 21)
DAY = f"games/daily/on/penguin/{ONE}/"
STALE = "Nothing was done: since your page was drawn"


def pinned(deal, day=ONE):
    curation_calendar.pin(deal=deal, day=day, by=None)
    return deal


def calendar():
    return dict(Daily.objects.values_list("date", "deal_id"))


def test_a_swap_that_is_sent_again_does_not_swap_back(curator):
    first, second = make_pool(1, 2)
    pinned(first, ONE), pinned(second, TWO)
    page = OpenPage(curator, DAY)
    assert "Swapped" in page.send("swap", day=TWO)
    assert STALE in page.send("swap", day=TWO)
    assert calendar() == {ONE: second.pk, TWO: first.pk}


@pytest.mark.parametrize("action", ["pin", "clear", "swap"])
def test_an_old_page_does_not_undo_a_colleagues_pin(curator, action):
    make_daily("penguin", ONE)
    theirs, mine = make_pool(1, 2)
    page = OpenPage(curator, DAY)
    pinned(theirs)
    fields = {"pin": {"deal": mine.pk}, "clear": {}, "swap": {"day": TWO}}[action]
    assert STALE in page.send(action, **fields)
    assert calendar() == {ONE: theirs.pk}


def test_an_old_page_does_not_replace_a_colleagues_title(curator):
    page = OpenPage(curator, DAY)
    curation_calendar.set_title(game="penguin", day=ONE, title="Feast", by=None)
    assert "the title has become “Feast”" in page.send("title", title="Fast")
    assert curation_calendar.title_of("penguin", ONE) == "Feast"


def test_an_old_page_does_not_replace_the_reason_for_a_void_day(curator):
    daily = make_daily("penguin")
    page = OpenPage(curator, f"games/daily/on/penguin/{daily.date}/")
    page.send("void", reason="Leaked")
    assert "it has been voided: “Leaked”" in page.send("void", reason="Other")
    assert Daily.objects.get().void_reason == "Leaked"


def test_an_old_page_or_list_does_not_approve_what_has_been_rejected(curator):
    [deal] = make_pool(1)
    page, rows = (OpenPage(curator, f"games/deal/{end}") for end in (f"{deal.pk}/change/", ""))
    post(curator, f"deal/{deal.pk}/reject/", note="Dull")
    assert "it has been rejected (“Dull”)" in page.send("approve")
    assert "since your list was drawn" in rows.send(action="approve", _selected_action=deal.pk)
    assert Deal.objects.get().review == "rejected"


def test_pinning_over_a_pinned_day_asks_first(curator):
    old, new = make_pool(1, 2)
    pinned(old)
    assert f"takes the place of #{old.pk}, which is pinned here" in OpenPage(curator, DAY).text
    address = f"games/deal/{new.pk}/change/"
    assert "Replace it" in OpenPage(curator, address).send("pin", day=ONE)
    assert calendar() == {ONE: old.pk}
    said = OpenPage(curator, f"{address}?day={ONE}").send("pin")
    assert f"Deal {old.pk}, which was pinned there, is back in the pool." in said
    assert calendar() == {ONE: new.pk}


def test_rejecting_a_pinned_deal_says_what_becomes_of_its_day(curator):
    deal, spare = make_pool(1, 2)
    unaware = OpenPage(curator, f"games/deal/{deal.pk}/change/")
    pinned(deal)
    assert STALE in unaware.send("reject", note="Dull")
    page = OpenPage(curator, f"games/deal/{deal.pk}/change/")
    assert f"Rejecting it takes it off {ONE}, to which it is pinned." in page.text
    said = page.send("reject", note="Dull")
    assert f"lost its pinned deal {deal.pk}, and now has deal {spare.pk}." in said
    assert AuditEntry.objects.filter(text=f"Lost deal {deal.pk}, which was rejected").exists()


def test_an_order_that_has_ended_is_not_called_cancelled(curator):
    order = orders.order_deals(game="penguin", grade=1, count=1, by=curator.player)
    Order.objects.update(state=Order.State.DONE)
    assert "Nothing was cancelled" in post(curator, f"order/{order.pk}/cancel/")


def test_an_old_page_does_not_restore_a_run_that_a_colleague_has_hidden(moderator):
    run = make_result(make_daily("penguin"), 50_000)
    page = OpenPage(moderator, f"games/run/{run.pk}/change/")
    page.send(action="hide", reason="A script")
    assert STALE in page.send(action="restore", reason="Looks fine")
    assert Run.objects.get().review == "hidden"
