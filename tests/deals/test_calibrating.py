from collections import Counter
from datetime import timedelta

import pytest

from games.common import days
from games.deals import calibrating, proving, supply
from games.engine import get_variant
from games.models import Daily, Deal, ProvedDeal
from games.models.calibration import STEPS, Calibration
from games.solver.grading import Difficulty
from tests.support.deals import KNOWN, make_deal

pytestmark = pytest.mark.usefixtures("db", "at_noon", "own_rules")


def score(game, scores):
    difficulties = (Difficulty(5, too_easy=False, hardness=each) for each in scores)
    return [calibrating.grade_of(get_variant(game), it, is_sample=True) for it in difficulties]


def test_the_workers_deals_set_the_grades_while_curators_see_the_count(curator):
    while not Calibration.objects.exclude(cutoffs=None).exists():
        proving.add_shuffled_deal("mine")
    grades = Counter(ProvedDeal.objects.exclude(hardness=None).values_list("grade", flat=True))
    assert grades == dict.fromkeys(range(1, 6), STEPS[0] // 5)
    assert "Calibrating grades: 25 of 200 deals" in curator.get("/admin/").text

    score("mine", range(STEPS[-1]))
    assert len(Calibration.objects.get().scores) == STEPS[-1]
    assert "Calibrating" not in curator.get("/admin/").text


def test_published_days_keep_their_grades_and_later_days_get_deals_that_suit_them():
    source = {"mine": KNOWN["penguin"]}
    for ahead, suits, is_pinned in ((0, "CDHS", False), (4, "DCHS", False), (11, "HDCS", True)):
        deal = make_deal("mine", suits, 5, source, hardness=0.5)
        day = days.today() + timedelta(days=ahead)
        Daily.objects.create(game="mine", date=day, deal=deal, is_pinned=is_pinned)
    score("mine", range(STEPS[0]))
    found = ProvedDeal.objects.order_by("pk").values_list("grade", "daily__is_pinned")
    assert list(found) == [(5, False), (1, None), (1, True)]


def test_changed_rules_start_afresh_and_shipped_games_keep_their_own_grades(own_rules):
    score("mine", range(STEPS[0]))
    assert score("mine", [0]) == [1]
    own_rules(cells=6)
    assert score("mine", [0]) == score("golf", range(STEPS[0]))[-1:] == [5]


def test_rules_that_give_no_deal_leave_the_worker_to_the_other_games(own_rules, monkeypatch):
    own_rules(cells=0, columns=[24, 25])
    monkeypatch.setattr(supply, "LONGEST_TURN", 0)
    monkeypatch.setattr(supply, "PATIENCE_TODAY", -1)
    make_deal("golf")
    for _ in range(supply.BARREN_TURNS):
        assert supply.fill_today() == ["golf"]
    tried = Deal.objects.count()
    assert supply.fill_today() == ["golf"]
    assert Deal.objects.count() == tried
