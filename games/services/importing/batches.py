"""An import in the admin, from its preview to its end. Each change is logged."""

import logging
from collections.abc import Iterable
from datetime import timedelta
from itertools import islice
from typing import Any

from celery import current_app
from django.db import transaction
from django.db.models import Count
from django.dispatch import receiver
from django.utils import timezone
from kombu.exceptions import OperationalError

from accounts import batches as short_steps
from accounts.models import Player
from accounts.signals import exporting, merging
from games.dealfiles import Finding
from games.models.deal_import import DealImport, ImportLine
from games.services import journal, sightings
from games.services.importing import lines

log = logging.getLogger(__name__)

State = DealImport.State

# Longer than a turn, and than the round of supply that it may wait behind.
_STALLED_AFTER = timedelta(seconds=75)

_PREVIEW_KEPT, _SUMMARY_KEPT = timedelta(days=1), timedelta(days=90)
_DELETED_AT_A_TIME = 900


def preview(*, name: str, findings: Iterable[Finding], by: Player) -> DealImport:
    batch = DealImport.objects.create(name=name[:100], importer=by)
    forecast, left = lines.Forecast(), iter(findings)

    def store_some(count: int) -> bool:
        some = forecast.lines(list(islice(left, count)))
        for line in some:
            line.deal_import = batch
        ImportLine.objects.bulk_create(some)
        sightings.note(player=by, deal_ids={line.deal_number for line in some if line.deal_number})
        return len(some) == count

    short_steps.repeat(store_some, lines.AT_A_TIME)
    _move(batch, State.READING, State.PREVIEW)
    return batch


def confirm(*, batch: DealImport, by: Player) -> bool:
    """False if it is no longer a preview."""
    count = batch.lines.filter(is_settled=False).count()
    with transaction.atomic():
        if is_moved := _move(batch, State.PREVIEW, State.SOLVING):
            text = f"Began to import {count:,} deal{'s' * (count != 1)}"
            journal.record(by=by, subject=batch, text=text)
            transaction.on_commit(lambda: queue(batch.pk, batch.turn))
    return is_moved


def discard(batch: DealImport) -> bool:
    # Nobody can then confirm what is half gone, and `forget_old` takes what an error leaves.
    if is_moved := _move(batch, State.PREVIEW, State.READING):
        _delete(batch)
    return is_moved


@transaction.atomic
def stop(*, batch: DealImport, by: Player) -> bool:
    """False if it was not being solved."""
    if is_moved := _move(batch, State.SOLVING, State.STOPPED):
        journal.record(by=by, subject=batch, text=f"Stopped: {lines.summary(counts(batch))}")
    return is_moved


def finish(batch: DealImport) -> None:
    text = f"Imported: {lines.summary(counts(batch))}"
    with transaction.atomic():
        if _move(batch, State.SOLVING, State.DONE):
            journal.record(by=batch.importer, subject=batch, text=text)


def counts(batch: DealImport) -> dict[str, int]:
    read = batch.lines.exclude(outcome=lines.PASSED_OVER)
    return dict(read.values_list("outcome").annotate(Count("pk")))


def queue(batch_id: int, turn: int) -> None:
    try:
        current_app.send_task("games.tasks.work_on_import", [batch_id, turn], retry=False)
    except OperationalError as error:
        log.warning("Import %s waits for the queue to come back: %r", batch_id, error)


def is_stalled(batch: DealImport) -> bool:
    return batch.state == State.SOLVING and batch.active_at < timezone.now() - _STALLED_AFTER


def resume_stalled() -> None:
    """Queues the imports whose worker was killed, or whose task was lost."""
    since = timezone.now() - _STALLED_AFTER
    stalled = DealImport.objects.filter(state=State.SOLVING, active_at__lt=since)
    for batch_id, turn in stalled.values_list("pk", "turn"):
        queue(batch_id, turn)


def forget_old() -> None:
    now = timezone.now()
    for states, kept in (
        ([State.READING, State.PREVIEW], _PREVIEW_KEPT),
        ([State.DONE, State.STOPPED], _SUMMARY_KEPT),
    ):
        for batch in DealImport.objects.filter(state__in=states, active_at__lt=now - kept):
            _delete(batch)


def _delete(batch: DealImport) -> None:
    short_steps.delete(batch.lines.all(), _DELETED_AT_A_TIME)
    batch.delete()


def _move(batch: DealImport, old: str, new: str) -> bool:
    """False if someone else has moved it on."""
    unchanged = DealImport.objects.filter(pk=batch.pk, state=old)
    return bool(unchanged.update(state=new, active_at=timezone.now()))


@receiver(merging)
def _hand_over(guest: Player, account: Player, **kwargs: Any) -> None:
    DealImport.objects.filter(importer=guest).update(importer=account)


@receiver(exporting)
def _export(player: Player, **kwargs: Any) -> dict[str, Any]:
    batches = DealImport.objects.filter(importer=player).order_by("pk")
    return {"deal_imports": [{"file": b.name, "at": b.created_at.isoformat()} for b in batches]}
