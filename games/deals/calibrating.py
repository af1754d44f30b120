"""Grades the deals of variants that have no cut-offs of their own. Only workers import it."""

from bisect import bisect_right
from datetime import timedelta
from statistics import quantiles

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from games.common import days
from games.dailies import schedule
from games.engine import Variant
from games.engine.catalogue import is_shipped
from games.models import Daily, Duel, FreeGame, ProvedDeal, Race
from games.models.calibration import STEPS, Calibration
from games.solver.grading import GRADES, Difficulty, has_thresholds


def grade_of(variant: Variant, difficulty: Difficulty, *, is_sample: bool) -> int:
    """The deal's grade. `is_sample` if it is a plain shuffle, which curators' choices are not."""
    if difficulty.hardness is None or (is_shipped(variant.slug) and has_thresholds(variant)):
        return difficulty.grade
    found = Calibration.objects.get_or_create(rules_digest=variant.digest)[0]
    if is_sample and not found.is_done:
        found = _add(variant.digest, difficulty.hardness)
    if found.cutoffs is None:
        return difficulty.grade
    return 1 + bisect_right(found.cutoffs, difficulty.hardness)


@transaction.atomic
def _add(digest: str, hardness: float) -> Calibration:
    found = Calibration.objects.select_for_update().get(pk=digest)
    found.scores.append(hardness)
    if len(found.scores) in STEPS:
        found.cutoffs = quantiles(found.scores, n=GRADES)
        _regrade(digest, found.cutoffs)
    found.save()
    return found


def _regrade(digest: str, cutoffs: list[float]) -> None:
    """A deal that has been played or published keeps its grade."""
    unplayed = ProvedDeal.objects.filter(rules_digest=digest, hardness__isnull=False)
    unplayed = unplayed.exclude(daily__date__lte=days.today())
    for played in (Duel, FreeGame, Race):
        unplayed = unplayed.filter(~Exists(played.objects.filter(deal=OuterRef("pk"))))
    for grade in range(1, GRADES + 1):
        above = Q(hardness__gte=cutoffs[grade - 2]) if grade > 1 else Q()
        below = Q(hardness__lt=cutoffs[grade - 1]) if grade < GRADES else Q()
        unplayed.filter(above, below).exclude(grade=grade).update(grade=grade)
    # The supply fills these days again. Tomorrow is left, so that it is never without a deal.
    later = Daily.objects.filter(date__gt=days.today() + timedelta(days=1), is_pinned=False)
    for daily in later.filter(deal__rules_digest=digest).select_related("deal"):
        if daily.deal.grade != schedule.grade_for(daily.date):
            schedule.release(daily.deal_id, refill=False)
