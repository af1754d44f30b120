"""Has the bots set the medal times of the dailies' deals. Only workers import it."""

import logging
from collections.abc import Iterator

from django.db.models import QuerySet

from games.bots.medal_times import medal_times
from games.common import days
from games.health import heartbeats
from games.models import MedalTimes, ProvedDeal
from games.models.deal import LOST_RULES

log = logging.getLogger(__name__)

# The deals that the bots failed on. This process does not try them again.
failed_deals: set[int] = set()


def reckon(deal: ProvedDeal) -> None:
    """Stores the deal's times, unless it has some. A failure must not keep a day from its deal."""
    if deal.pk in failed_deals or MedalTimes.objects.filter(deal=deal).exists():
        return
    try:
        times = medal_times(deal.opening(), deal.proof.split())
    except Exception:
        log.exception("No medal times for %s", deal)
        failed_deals.add(deal.pk)
        return
    heartbeats.beat_if_due()
    MedalTimes.objects.get_or_create(deal=deal, defaults=times._asdict())


def fill_today(games: list[str]) -> None:
    for deal in _waiting(games).filter(daily__date=days.today()):
        reckon(deal)


def fill_coming(games: list[str]) -> Iterator[None]:
    """One deal at each step, the nearest day first. These are the deals that curators placed."""
    return _fill(_waiting(games).filter(daily__date__gt=days.today()).order_by("daily__date"))


def fill_past(games: list[str]) -> Iterator[None]:
    """One deal at each step, the latest day first. An upgraded site has many."""
    return _fill(_waiting(games).filter(daily__date__lt=days.today()).order_by("-daily__date"))


def _fill(deals: QuerySet[ProvedDeal]) -> Iterator[None]:
    for pk in list(deals.values_list("pk", flat=True)):
        reckon(ProvedDeal.objects.get(pk=pk))
        yield


def _waiting(games: list[str]) -> QuerySet[ProvedDeal]:
    known = ProvedDeal.objects.exclude(rules_digest=LOST_RULES)
    return known.filter(daily__game__in=games, medal_times=None)
