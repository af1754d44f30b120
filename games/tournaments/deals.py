"""Finds the rounds their deals: from the duels' stock if it has one, or else from a worker."""

from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Abs

from games.common import queue
from games.duels import stock
from games.models import Deal
from games.models.tournament import Round
from games.races import deals as race_deals

# Deals are taken no sooner, so that tournaments which are never held use none.
AHEAD = timedelta(minutes=15)
ASK_AGAIN = timedelta(seconds=10)
_URGENT = timedelta(minutes=1)
# A round waits this long past its time for the proof of a director's deal.
_PROOF_AWAITED = timedelta(seconds=30)
_ASKED_AT_ONCE = 2
_TASK = "games.tasks.deal_round"


def secret() -> QuerySet[Deal]:
    waiting = Round.objects.filter(closed_at=None, deal__isnull=False).order_by()
    return Deal.objects.filter(pk__in=waiting.values("deal"))


def prepare(rounds: list[Round], time_left: timedelta) -> bool:
    """Takes the coming rounds, and the time until the first. Says if a worker is still at it."""
    needy = [each for each in rounds if not each.deal_id and (each.is_given or time_left <= AHEAD)]
    awaited = [each for each in needy if each.is_given or not _take_stocked(each, is_exact=True)]
    # Each answer brings the next question, and a worker that is down gets no heap of them.
    for round in awaited[:_ASKED_AT_ONCE]:
        is_urgent = round.is_given or (round is rounds[0] and time_left < _URGENT)
        transaction.on_commit(partial(_ask, round.pk, is_urgent))
    return bool(awaited)


def insist(round: Round, due_at: datetime, now: datetime) -> bool:
    """Gives a round that is about to open a deal of any grade. Says whether it has one now."""
    if round.deal_id is None and round.is_given and now > due_at + _PROOF_AWAITED:
        round.given_fault = Round.Fault.LATE
    if round.deal_id is None and not round.is_given and not _take_stocked(round, is_exact=False):
        round.deal = race_deals.claim(round.game)
    round.save()
    return round.deal_id is not None


def _take_stocked(round: Round, is_exact: bool) -> bool:
    fresh = stock.fresh(round.game).select_for_update(skip_locked=True, of=["self"]).order_by("pk")
    if round.grade and is_exact:
        fresh = fresh.filter(deal__grade=round.grade)
    elif round.grade:
        fresh = fresh.order_by(Abs(F("deal__grade") - round.grade), "pk")
    if deal_id := fresh.values_list("pk", flat=True).first():
        stock.retire(deal_id)
        round.deal_id = deal_id
        round.save(update_fields=["deal"])
    return deal_id is not None


def _ask(round_id: int, is_urgent: bool) -> None:
    """The hint worker is never in a long search, so it takes what someone is waiting for."""
    expires = ASK_AGAIN.total_seconds() + 2
    queue.send(_TASK, round_id, queue=queue.HINTS if is_urgent else None, expires=expires)


def patience(round: Round, now: datetime) -> float:
    """The seconds that a worker may spend looking for the round's own grade."""
    next_at = round.tournament.next_at
    return 2 if next_at and next_at - now < _URGENT else 10
