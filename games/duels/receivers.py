"""What duels do when a run ends or is reviewed, and when a player changes."""

from datetime import timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.dispatch import receiver
from django.utils import timezone

from accounts import batches
from accounts.models import Player
from accounts.signals import erasing_part, exporting, merging, merging_part, visibility_changed
from games.common import due, history_batches
from games.common.signals import cleaning_up, run_ended, runs_reviewed
from games.duels import settling, view
from games.models import Duel, Run
from games.models.duel import Side, Ticket
from games.models.stock import StockedDeal

_RECORDINGS_KEPT = timedelta(days=30)


@receiver(run_ended)
def _settle(run: Run, **kwargs: Any) -> None:
    if run.duel_id:
        settling.settle(run.duel_id)


@receiver(runs_reviewed)
def _settle_again(runs: QuerySet[Run], **kwargs: Any) -> None:
    against = Side.objects.filter(rival_run__in=runs).values_list("run__duel", flat=True)
    for duel_id in sorted({*runs.exclude(duel=None).values_list("duel", flat=True), *against}):
        settling.settle(duel_id)


@receiver(visibility_changed)
def _refund(player: Player, **kwargs: Any) -> None:
    """It may be long, so it follows the commit. The due work finishes it if this process stops."""
    if Side.objects.filter(rival_run__player=player).exists():
        settling.refund.schedule(player.pk, timezone.now() + due.RETRY_AFTER)
        transaction.on_commit(partial(settling.settle_losses_to, player.pk), robust=True)


@receiver(merging_part)
def _hand_over_part(guest: Player, account: Player, most: int, **kwargs: Any) -> bool:
    runs = history_batches.next_duel_runs(guest, most)
    return runs is not None and bool(runs.update(player=account))


@receiver(merging)
def _hand_over(guest: Player, account: Player, **kwargs: Any) -> None:
    guest.runs.filter(duel__isnull=False).update(player=account)
    if not Ticket.objects.filter(player=account).exists():
        Ticket.objects.filter(player=guest).update(player=account)


@receiver(erasing_part)
def _erase_part(player: Player, most: int, **kwargs: Any) -> bool:
    return history_batches.erase(history_batches.next_duel_runs(player, most), player)


@receiver(exporting)
def _export(player: Player, **kwargs: Any) -> dict[str, Any]:
    sides = view.with_details(Side.objects.filter(run__player=player))
    passing = {"socket", "news", "now"}
    described = map(view.describe, batches.read(sides))
    return {"duels": (each.model_dump(exclude=passing) for each in described)}


@receiver(cleaning_up)
def _old_recordings(**kwargs: Any) -> int:
    since = timezone.now() - _RECORDINGS_KEPT
    recent = Duel.objects.filter(deal=OuterRef("pk"), starts_at__gt=since)
    return batches.delete(StockedDeal.objects.filter(~Exists(recent), times_dealt__gt=0), 500)
