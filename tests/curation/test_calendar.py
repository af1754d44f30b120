"""A curator's changes to the calendar. The day of these tests is Wednesday 13 January 2027."""

from datetime import date, timedelta

import pytest
from django.core.cache.backends.locmem import LocMemCache
from django.core.exceptions import ValidationError
from django.utils import timezone

from games.curation import calendar as curation_calendar
from games.dailies import participation, pool
from games.models import Daily, Run
from games.models.curating import AuditEntry, Order
from games.models.health import Heartbeat
from games.runs import ranking
from tests.support.deals import make_daily, make_deal, make_free_deal, make_result, start_run
from tests.support.staff import make_pool, make_unproved, post

pytestmark = pytest.mark.usefixtures("each_database", "db", "at_noon")


def january(day):
    return date(2027, 1, day)


def change(client, of_day, action, **fields):
    return post(client, f"daily/on/penguin/{january(of_day)}/{action}/", **fields)


def calendar():
    return {daily.date.day: daily.deal for daily in Daily.objects.filter(game="penguin")}


def test_a_pinned_deal_sends_the_days_own_back_to_the_pool(curator):
    old, (new,) = make_daily("penguin").deal, make_pool(5)
    change(curator, 13, "pin", deal=new.pk)
    assert calendar() == {13: new}
    assert list(pool.of("penguin")) == [old]
    assert AuditEntry.objects.get().text == f"Pinned deal {new.pk} in place of deal {old.pk}"


def test_a_deal_that_cannot_be_pinned_is_told_why(curator):
    taken = make_daily("penguin", january(20)).deal
    for deal, cause in [
        (make_unproved(), "has not been proved"),
        (make_deal("golf"), "Penguin has no deal"),
        (make_free_deal("penguin"), "is in free play"),
        (make_deal("penguin", "DCHS", is_raced=True), "has been raced"),
        (make_deal("penguin", "HDCS", review="rejected"), "has been rejected"),
        (taken, "already the daily of 2027-01-20"),
    ]:
        assert cause in change(curator, 14, "pin", deal=deal.pk)
    assert calendar() == {20: taken}
    assert not AuditEntry.objects.exists()


def test_a_pin_can_be_told_to_respect_an_earlier_one():
    make_daily("penguin")
    first, second = make_pool(1, 2)
    curation_calendar.pin(deal=first, day=january(13), by=None, keep_pinned=True)
    with pytest.raises(ValidationError, match="already pinned"):
        curation_calendar.pin(deal=second, day=january(13), by=None, keep_pinned=True)


def test_a_swap_exchanges_deals_and_leaves_titles_with_their_days(curator):
    first = make_daily("penguin").deal
    second = make_daily("penguin", january(20), "DCHS").deal
    change(curator, 20, "title", title="  Mid\nwinter ")
    change(curator, 20, "swap", day=january(13))
    assert calendar() == {13: second, 20: first}
    assert set(Daily.objects.values_list("date", "title", "is_pinned")) == {
        (january(13), "", True),
        (january(20), "Mid winter", True),
    }
    change(curator, 25, "swap", day=january(20))
    assert calendar() == {13: second, 25: first}
    assert "without a deal" in change(curator, 13, "swap", day=january(14))
    assert "Neither day" in change(curator, 14, "swap", day=january(15))


def test_a_started_day_is_frozen_and_so_is_one_that_has_passed(curator):
    start_run(make_daily("penguin"))
    make_daily("penguin", january(12), "DCHS")
    make_daily("penguin", january(14), "HDCS")
    before, (spare,) = calendar(), make_pool(1)
    for day, cause in [(13, "frozen"), (12, "has passed")]:
        assert cause in change(curator, day, "pin", deal=spare.pk)
        assert cause in change(curator, day, "title", title="Late")
        assert cause in change(curator, 14, "swap", day=january(day))
        change(curator, day, "clear")
    assert calendar() == before


def test_a_gap_can_be_titled_in_every_variant_at_once(curator, settings):
    settings.GAMES = ["penguin", "golf"]
    make_daily("golf", january(20))
    change(curator, 20, "title", title="<b>Feast</b>", every_variant="on")
    assert "&lt;b&gt;Feast" in curator.get("/admin/games/daily/").text
    change(curator, 20, "pin", deal=make_pool(1)[0].pk)
    assert list(Daily.objects.values_list("title", flat=True)) == ["<b>Feast</b>"] * 2


def test_a_title_for_every_variant_does_not_replace_one_that_the_page_had_not_seen(
    curator, settings
):
    settings.GAMES = ["penguin", "golf"]
    page = curator.get(f"/admin/games/daily/on/penguin/{january(20)}/").text
    assert 'name="seen_title_golf" value=""' in page
    curation_calendar.set_title(game="golf", day=january(20), title="Special", by=None)
    change(curator, 20, "title", title="All", every_variant="on", seen_title_golf="")
    titles = [curation_calendar.title_of(game, january(20)) for game in settings.GAMES]
    assert titles == ["", "Special"]


def test_filling_leaves_choices_alone_and_orders_what_the_pool_lacks(curator):
    pinned, *_ = make_pool(5, 1, 1)
    change(curator, 14, "pin", deal=pinned.pk)
    assert "Filled 2 days" in post(curator, "daily/fill/", game="penguin", month="2027-01")
    assert (set(calendar()), calendar()[14]) == ({13, 14, 15}, pinned)
    post(curator, "daily/fill/", game="penguin", month="2027-01")
    assert Order.objects.values_list("month", "wanted").get() == (january(1), 16)


def test_a_running_worker_is_left_the_days_whose_grade_the_pool_lacks(curator):
    for process in ("worker", "beat"):
        Heartbeat.objects.create(process=process, seen_at=timezone.now())
    (hard,) = make_pool(5)
    post(curator, "daily/fill/", game="penguin", month="2027-01")
    assert calendar() == {17: hard}


def test_a_voided_day_ranks_nobody_until_it_counts_again(curator):
    run = make_result(make_daily("penguin"), 10_000)
    assert "required" in change(curator, 13, "void", reason="")
    change(curator, 13, "void", reason="The deal leaked")
    assert ranking.current().rank_of(run.pk) is None
    assert "The deal leaked" in curator.get("/penguin/daily/").text
    change(curator, 13, "unvoid")
    assert ranking.current().rank_of(run.pk) == 1
    assert AuditEntry.objects.count() == 2


def test_a_day_shows_how_it_went(curator):
    even, odd = make_daily("penguin"), make_daily("golf")
    for seconds in (200, 60, 100, 90):
        make_result(even, seconds * 1000, assisted=seconds == 60)
    for seconds in (30, 10, 80):
        make_result(odd, seconds * 1000)
    start_run(even)
    make_result(even, 1, finished_at=timezone.now() + timedelta(days=2))
    Run.objects.filter(pk=make_result(even, 2).pk).update(review="held")
    assert participation.of([even, odd]) == {even.pk: (5, 4, 1, 95_000), odd.pk: (3, 3, 0, 30_000)}
    for path in ("daily/", f"daily/on/penguin/{even.date}/"):
        assert "1:35" in curator.get(f"/admin/games/{path}").text


def test_only_a_busy_day_that_is_past_keeps_its_figures(db, monkeypatch, time_machine):
    monkeypatch.setattr(participation, "MANY_STARTS", 2)
    monkeypatch.setattr(participation, "caches", {"memory": LocMemCache("of this test", {})})
    busy, quiet = dailies = make_daily("penguin"), make_daily("golf")

    def starts():
        return [participation.of(dailies)[daily.pk].starts for daily in dailies]

    runs = [start_run(daily) for daily in (busy, busy, busy, quiet)]
    assert starts() == [3, 1]
    runs[0].delete()
    time_machine.shift(timedelta(days=1))
    assert starts() == [2, 1]
    Run.objects.all().delete()
    assert starts() == [2, 0]
    time_machine.shift(timedelta(hours=7))
    assert starts() == [0, 0]


def test_odd_addresses_and_fields_are_no_crash(curator):
    (deal,) = make_pool(1)
    for path in [
        "daily/?game=chess",
        "daily/?month=9999-12",
        "daily/?month=%00",
        "daily/on/penguin/2027-02-30/",
        "daily/on/penguin/0001-01-01/",
        f"deal/{10**30}/change/",
    ]:
        assert curator.get(f"/admin/games/{path}").status_code == 404, path
    assert "ten years" in post(curator, f"deal/{deal.pk}/pin/", day="9999-12-31")
    assert "Deal:" in change(curator, 14, "pin", deal=10**30)
    assert "Title:" in change(curator, 14, "title", title="\0")
    assert "Title:" in change(curator, 14, "title", title="x" * 61)
