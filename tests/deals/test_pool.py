"""The pool in the admin: finding deals, seeing them, and judging them."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.common import days
from games.dailies import schedule
from games.engine import variants
from games.freeplay import deals
from games.models import Daily, ProvedDeal, Race, Sighting
from games.runs import ranking
from tests.support.deals import make_daily, make_deal, make_free_deal, start_run, win_run
from tests.support.staff import make_pool, make_unproved, post

pytestmark = pytest.mark.usefixtures("each_database", "db", "at_noon")


def listed(client, query):
    return [deal.pk for deal in client.get(f"/admin/games/deal/?{query}").context["cl"].result_list]


def test_the_pool_is_filtered_and_sorted(curator):
    daily, free = make_daily("penguin").deal.pk, make_free_deal("golf", grade=2).pk
    easy, lost = make_deal("penguin", "DCHS", grade=1).pk, make_unproved().pk
    ProvedDeal.objects.filter(pk=easy).update(par=300, source="import")
    for query, found in {
        "game=golf": [free],
        "verdict=lost": [lost],
        "grade=1": [easy],
        "par=250-": [easy],
        "source=import": [easy],
        "use=daily": [daily],
        "use=free": [free],
        "use=pool&game=penguin&grade=&q=": [easy],
        "use=none": [lost],
        "grade=%00": [],
        f"q={easy}": [easy],
        f"q=%23{easy}": [easy],
        "verdict=won&o=2": [easy, free, daily],
        "o=6": [daily, free, lost, easy],
    }.items():
        assert listed(curator, query) == found, query


def test_lists_show_no_card_and_cannot_be_asked_about_one(curator):
    daily, (spare,) = make_daily("penguin"), make_pool(2)
    for path in ("deal/", "daily/", f"daily/on/penguin/{daily.date}/", f"deal/{spare.pk}/change/"):
        page = curator.get(f"/admin/games/{path}").text
        for deal in (daily.deal, spare):
            assert deal.deck[:11] not in page
            assert deal.proof[:20] not in page
        assert 'class="card ' not in page
    for lookup in ("deck__startswith", "proveddeal__proof__contains"):
        assert curator.get(f"/admin/games/deal/?{lookup}=5").status_code == 400
    assert not Sighting.objects.exists()


@pytest.mark.parametrize("path", ["games/deal/", "games/daily/", "games/deed/", ""])
def test_a_longer_list_makes_no_more_queries(curator, count_queries, path):
    def queries_after_adding(ahead):
        for day in ahead:
            (deal,) = make_pool(3)
            post(curator, f"deal/{deal.pk}/pin/", day=days.today() + timedelta(days=day))
        return count_queries(curator, f"/admin/{path}")

    assert queries_after_adding([0]) == queries_after_adding([1, 2, 3])


def test_a_deal_of_any_variant_is_shown_as_all_its_cards(curator):
    for game, variant in variants().items():
        page = curator.get(f"/admin/games/deal/{make_unproved(game).pk}/change/").text
        assert page.count('class="card ') == len(variant.pack)
        assert page.count('class="gap"') == (12 if game == "tripeaks" else 0)


def test_the_next_unreviewed_deal_is_the_next_in_the_pools_list(curator):
    oldest, approved, newest = make_pool(1, 2, 3)
    post(curator, f"deal/{approved.pk}/approve/")
    for deal, following in ((newest, oldest), (oldest, newest)):
        assert curator.get(f"/admin/games/deal/{deal.pk}/change/").context["next_deal"] == following


def test_the_cards_come_only_after_a_warning_and_then_cost_the_rank(curator):
    daily = make_daily("penguin")
    deal = f"/admin/games/deal/{daily.deal_id}/"
    for viewer in ("proof/", "play/"):
        assert "you are unranked" in curator.get(deal + viewer, follow=True).text
    assert not Sighting.objects.exists()

    assert daily.deal.deck in curator.post(deal + "reveal/", follow=True).text
    for viewer, practise in [("proof/", False), ("play/", True)]:
        recording = curator.get(deal + viewer).context["recording"]
        assert (recording["deck"], recording["practise"]) == (daily.deal.deck, practise)
    assert ranking.why_unranked(win_run(start_run(daily, curator.player)).pk) == "seen"


def test_a_curator_who_has_finished_the_day_looks_for_nothing(curator):
    daily = make_daily("penguin")
    run = win_run(start_run(daily, curator.player))
    assert daily.deal.deck in curator.get(f"/admin/games/deal/{daily.deal_id}/change/").text
    assert Sighting.objects.filter(player=curator.player).exists()
    assert ranking.why_unranked(run.pk) is None


def test_a_running_race_keeps_its_cards_from_staff(curator):
    deal = make_deal("penguin", is_raced=True)
    Race.objects.create(deal=deal, starts_at=timezone.now())
    path = f"/admin/games/deal/{deal.pk}/"
    assert deal.deck not in curator.post(path + "reveal/", follow=True).text
    assert curator.get(path + "proof/").status_code == 403


def test_scheduling_takes_an_approved_deal_first_within_the_grade(curator):
    _, other_grade, approved = make_pool(2, 3, 2)
    chosen = [other_grade.pk, approved.pk, make_unproved().pk]
    said = post(curator, "deal/", action="approve", _selected_action=chosen)
    assert "Approved 2 deals" in said
    assert "has not been proved" in said
    schedule.assign(game="penguin", day=days.today(), any_grade=True)
    assert Daily.objects.get().deal == approved


def test_a_rejected_deal_leaves_its_day_which_keeps_its_title(curator):
    tomorrow = days.today() + timedelta(days=1)
    first, (second,) = make_daily("penguin", tomorrow).deal, make_pool(1)
    Daily.objects.update(title="Twelfth Night")
    assert "required" in post(curator, f"deal/{first.pk}/reject/", note=" ")
    post(curator, f"deal/{first.pk}/reject/", note="Dull")
    assert Daily.objects.get().deal == second

    post(curator, "deal/", action="reject", _selected_action=[second.pk], note="Duller")
    assert not Daily.objects.exists()
    assert not schedule.assign(game="penguin", day=tomorrow, any_grade=True)

    post(curator, f"deal/{first.pk}/approve/")
    schedule.assign(game="penguin", day=tomorrow, any_grade=True)
    assert Daily.objects.values_list("deal", "title").get() == (first.pk, "Twelfth Night")


def test_a_rejected_deal_leaves_free_play_but_not_a_started_day(curator):
    daily, free = make_daily("penguin"), make_free_deal("penguin")
    make_pool(3)
    start_run(daily)
    chosen = {"action": "reject", "_selected_action": [daily.deal_id, free.pk]}
    assert "Reject 2 deals" in curator.post("/admin/games/deal/", chosen).text
    assert "is frozen" in post(curator, "deal/", note="Dull", **chosen)
    assert Daily.objects.get().deal == daily.deal
    assert not deals.on_offer("penguin").exists()
