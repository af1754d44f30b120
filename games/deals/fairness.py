"""Finds the *lotteries*: proved deals that careful play seldom wins, as the cards are hidden.

Only workers import it.
"""

import logging
from collections.abc import Iterator
from statistics import quantiles

from django.db import transaction
from django.db.models import QuerySet

from games.bots.ordinary import LEAST_FAIR_PERCENT, percent_won
from games.common import audit_log, days
from games.dailies import pool, schedule
from games.health import heartbeats
from games.models import Daily, ProvedDeal
from games.models.deal import current_rules

log = logging.getLogger(__name__)

_FEWEST_COMPARED, _MOST_COMPARED = 3, 60


def measure(deal: ProvedDeal) -> None:
    """Stores the deal's figures, unless it has them. If the bots fail, it counts as fair."""
    if deal.is_lottery is not None:
        return
    percent, opening = None, deal.opening()
    try:
        percent = percent_won(opening) if opening.face_down else None
    except Exception:
        log.exception("The bots failed on %s", deal)
    heartbeats.beat_if_due()
    is_lottery = percent is not None and percent < _least_percent(deal)
    ProvedDeal.objects.filter(pk=deal.pk).update(careful_percent=percent, is_lottery=is_lottery)


def check_coming(games: list[str]) -> Iterator[None]:
    """One deal at each step, the nearest day first. These days were filled without the bots."""
    coming = ProvedDeal.objects.filter(daily__game__in=games, daily__date__gte=days.today())
    for deal in _unmeasured(coming.order_by("daily__date")):
        measure(deal)
        _take_off_its_day(deal)
        yield


def check_pool(games: list[str]) -> Iterator[None]:
    """One deal at each step, so that curators can see the figure before they choose."""
    return map(measure, _unmeasured(pool.unused().filter(game__in=games).order_by("pk")))


def _unmeasured(deals: QuerySet[ProvedDeal]) -> Iterator[ProvedDeal]:
    while deal := deals.filter(current_rules(), is_lottery=None).first():
        yield deal


def _least_percent(deal: ProvedDeal) -> float:
    """In a game that the bot seldom wins at all, the best quarter of the deals must do."""
    measured = ProvedDeal.objects.filter(game=deal.game, rules_digest=deal.rules_digest)
    recent = measured.exclude(careful_percent=None).order_by("-pk")[:_MOST_COMPARED]
    percents = [percent or 0 for percent in recent.values_list("careful_percent", flat=True)]
    if len(percents) < _FEWEST_COMPARED:
        return LEAST_FAIR_PERCENT
    return min(LEAST_FAIR_PERCENT, quantiles(percents, n=4, method="inclusive")[-1])


@transaction.atomic
def _take_off_its_day(deal: ProvedDeal) -> None:
    """Today's stays, as its facts have been shown."""
    kept_off = ProvedDeal.objects.filter(pool.KEPT_OFF, pk=deal.pk)
    unpinned = Daily.objects.filter(deal__in=kept_off, is_pinned=False, date__gt=days.today())
    if daily := unpinned.select_for_update(of=["self"]).first():
        audit_log.record(by=None, subject=deal, text=f"Taken off {daily.date} as a lottery")
        schedule.vacate(daily)
