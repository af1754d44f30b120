"""Places and cancels curators' orders for the solver. `order_worker` carries them out."""

from datetime import date
from functools import partial
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from accounts.models import Player
from games.common import audit_log, queue
from games.dailies import schedule
from games.engine import get_variant
from games.health import status as health
from games.models import Deal
from games.models.curating import Order
from games.models.deal import name_of_game

MOST_DEALS = 100
MOST_OPEN = 50
# Well under the time after which a worker without a heartbeat is reported as down.
SEARCH_SECONDS = (10, 30, 60, 120)
_SECONDS_PER_DEAL = 120


def open_orders() -> QuerySet[Order]:
    return Order.objects.filter(state=Order.State.OPEN, game__in=settings.GAMES)


def order_deals(*, game: str, grade: int, count: int, by: Player) -> Order:
    seconds = count * _SECONDS_PER_DEAL
    return _place(by, kind=Order.Kind.DEALS, game=game, grade=grade, wanted=count, seconds=seconds)


def order_search(*, deal: Deal, seconds: int, by: Player) -> Order:
    if deal.verdict != Deal.Verdict.UNKNOWN:
        raise ValidationError(f"{deal} is already decided.")
    if not deal.has_current_rules:
        raise ValidationError(f"{deal} belongs to rules that have changed or gone.")
    if deal.game not in settings.GAMES:
        raise ValidationError(
            f"{name_of_game(deal.game)} is not on offer, so the worker leaves it."
        )
    return _place(by, kind=Order.Kind.SOLVE, game=deal.game, deal=deal, seconds=seconds)


def fill_month(*, game: str, month: date, by: Player) -> tuple[int, int]:
    """Fills a month's gaps from the pool, and orders deals for the rest. Returns both counts."""
    last = schedule.end_of_month(month)
    wanted = len(schedule.gaps(game, month, last))
    # A running worker can make each day's own grade. Without one, any grade is better than a gap.
    any_grade = not health.is_supply_running()
    left = len(schedule.fill(game=game, first=month, last=last, any_grade=any_grade))
    if filled := max(0, wanted - left):
        subject = f"{get_variant(game).name}, {month:%B %Y}"
        audit_log.record(by=by, subject=subject, text=f"Filled {filled} of {wanted} gaps")
    if left and not open_orders().filter(game=game, month=month).exists():
        seconds = left * _SECONDS_PER_DEAL
        _place(by, kind=Order.Kind.MONTH, game=game, month=month, wanted=left, seconds=seconds)
    return filled, left


@transaction.atomic
def cancel(*, order: Order, by: Player) -> bool:
    """Returns False if the order had already ended."""
    if was_open := open_orders().filter(pk=order.pk).update(state=Order.State.CANCELLED):
        audit_log.record(by=by, subject=order, text="Cancelled the order")
    return bool(was_open)


def _place(by: Player, **fields: Any) -> Order:
    if open_orders().count() >= MOST_OPEN:
        raise ValidationError(f"{MOST_OPEN} orders are open already. Wait, or cancel some.")
    try:
        with transaction.atomic():
            order = Order.objects.create(**fields)
            text = f"Ordered a search of {order.seconds} s" if order.deal else "Ordered"
            audit_log.record(by=by, subject=order.deal or order, text=text)
    except IntegrityError as error:
        raise ValidationError("The solver is already working on that.") from error
    transaction.on_commit(partial(queue.send, "games.tasks.work_on_orders"))
    return order
