"""Carries out curators' orders, one step of each in turn. Only workers import it."""

import time
from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games.curation import orders
from games.dailies import schedule
from games.deals import proving, supply
from games.models import Deal, ProvedDeal
from games.models.curating import Order

# A search during which the worker died this many times is not tried again.
_MOST_SEARCHES = 3
# A claimed order is free again this long after its step should have ended.
_CLAIM = timedelta(seconds=30)


def work(*, seconds: float) -> None:
    """Works for about `seconds`, or for one longer search. Safe to run twice at once."""
    if not orders.open_orders().exists():
        return
    supply.fill_calendar(seconds=seconds)
    deadline = time.monotonic() + seconds
    while order := _claim():
        began = time.monotonic()
        try:
            _STEPS[order.kind](order)
        finally:
            _account(order, time.monotonic() - began)
        if time.monotonic() > deadline:
            return


def _claim() -> Order | None:
    now = timezone.now()
    waiting = orders.open_orders().filter(next_turn_at__lte=now)
    for order in waiting.order_by("next_turn_at"):
        # The solver counts CPU time, and may have to share its core.
        search = timedelta(seconds=2 * order.seconds if order.deal_id else 0)
        claim = {"next_turn_at": now + search + _CLAIM, "tries": F("tries") + 1}
        if waiting.filter(pk=order.pk).update(**claim):
            return order
    return None


def _while_open(order: Order) -> QuerySet[Order]:
    return orders.open_orders().filter(pk=order.pk)


def _account(order: Order, seconds: float) -> None:
    row = _while_open(order)
    with transaction.atomic():
        row.update(seconds_spent=F("seconds_spent") + seconds, next_turn_at=timezone.now())
        row.filter(made__gte=F("wanted")).update(state=Order.State.DONE)
        row.filter(seconds_spent__gte=F("seconds")).update(state=Order.State.GAVE_UP)


def _try_a_shuffle(order: Order) -> None:
    """Stores the deal only if it has the ordered grade, so that the pool is not flooded."""
    deal = proving.try_shuffle(order.game)
    if isinstance(deal, ProvedDeal) and deal.grade == order.grade and not deal.is_public:
        deal.source = Deal.Source.ORDER
        with transaction.atomic():
            if _while_open(order).filter(made__lt=F("wanted")).update(made=F("made") + 1):
                deal.save()


def _fill_a_gap(order: Order) -> None:
    assert order.month is not None
    span = (order.game, order.month, schedule.end_of_month(order.month))
    if gaps := schedule.gaps(*span):
        supply.fill_day(order.game, gaps[0])
    _while_open(order).update(made=max(0, order.wanted - len(schedule.gaps(*span))))


def _search_again(order: Order) -> None:
    assert order.deal is not None
    deal = order.deal
    may_search = deal.has_current_rules and order.tries < _MOST_SEARCHES
    if deal.verdict == Deal.Verdict.UNKNOWN and may_search:
        deal = proving.solve_again(deal, order.seconds)
    if deal.verdict == Deal.Verdict.UNKNOWN:
        _while_open(order).update(state=Order.State.GAVE_UP)
    else:
        _while_open(order).update(made=1)


_STEPS: dict[str, Callable[[Order], None]] = {
    Order.Kind.DEALS: _try_a_shuffle,
    Order.Kind.MONTH: _fill_a_gap,
    Order.Kind.SOLVE: _search_again,
}
