"""Stores a survey for the dailies of today and tomorrow. Only workers import it."""

import logging
from collections.abc import Iterator
from datetime import timedelta

from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet

from games.common import days
from games.common.signals import surveyed
from games.copies import independent
from games.models import ProvedDeal
from games.models.copying import ShownLine, Survey

log = logging.getLogger(__name__)


def fill(games: list[str]) -> Iterator[None]:
    """One deal at each step. Tomorrow's are ready before they open, should the worker stop."""
    while deal := _waiting(games).first():
        _survey(deal)
        yield


def fill_urgent(games: list[str]) -> None:
    """Surveys one deal of which a line has been shown already, as on a new site."""
    if (
        deal := _waiting(games)
        .filter(Exists(ShownLine.objects.filter(deal=OuterRef("pk"))))
        .first()
    ):
        _survey(deal)


def _waiting(games: list[str]) -> QuerySet[ProvedDeal]:
    span = days.today(), days.today() + timedelta(days=1)
    deals = ProvedDeal.objects.filter(daily__game__in=games, daily__date__range=span, survey=None)
    return deals.order_by("daily__date", "pk") if settings.FAIR_PLAY else deals.none()


def _survey(deal: ProvedDeal) -> None:
    try:
        wins = independent.survey(deal.opening(), deal.proof.split())
    except Exception:
        # An empty survey counts as none, and keeps the deal from holding up the worker again.
        log.exception("No survey of %s", deal)
        wins = []
    Survey.objects.bulk_create([Survey(deal=deal, wins=wins)], ignore_conflicts=True)
    surveyed.send_robust(ProvedDeal, deal=deal)
