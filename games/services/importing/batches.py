"""An import in the admin, from its preview to its end. Each change is logged."""

import logging
from datetime import timedelta
from typing import Any

from celery import current_app
from django.db import transaction
from django.db.models import Count
from django.dispatch import receiver
from django.utils import timezone
from kombu.exceptions import OperationalError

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
_LINES_AT_A_TIME = 1000


def preview(*, name: str, findings: list[Finding], by: Player) -> DealImport:
    foreseen = lines.foresee(findings)
    batch = DealImport.objects.create(name=name[:100], importer=by)
    # In many short transactions, so that players' moves get their turn on SQLite.
    for start in range(0, len(foreseen), _LINES_AT_A_TIME):
        some = foreseen[start : start + _LINES_AT_A_TIME]
        for line in some:
            line.deal_import = batch
        ImportLine.objects.bulk_create(some)
        sightings.note(player=by, deal_ids={line.deal_number for line in some if line.deal_number})
    _move(batch, State.READING, State.PREVIEW)
    return batch


@transaction.atomic
def confirm(*, batch: DealImport, by: Player) -> None:
    if _move(batch, State.PREVIEW, State.SOLVING):
        count = batch.lines.filter(is_settled=False).count()
        journal.record(
            by=by, subject=batch, text=f"Began to import {count:,} deal{'s' * (count != 1)}"
        )
        transaction.on_commit(lambda: queue(batch.pk, batch.turn))


def discard(batch: DealImport) -> bool:
    return bool(DealImport.objects.filter(pk=batch.pk, state=State.PREVIEW).delete()[0])


@transaction.atomic
def stop(*, batch: DealImport, by: Player) -> None:
    if _move(batch, State.SOLVING, State.STOPPED):
        journal.record(by=by, subject=batch, text=f"Stopped: {lines.summary(counts(batch))}")


@transaction.atomic
def finish(batch: DealImport) -> None:
    if _move(batch, State.SOLVING, State.DONE):
        text = f"Imported: {lines.summary(counts(batch))}"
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
