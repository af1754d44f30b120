"""Takes an import in the admin from preview to end, and logs each change of state."""

from collections.abc import Iterable
from datetime import timedelta
from itertools import islice

from django.db import transaction
from django.db.models import Count
from django.utils import timezone

from accounts import batches as short_steps
from accounts.models import Player
from games.common import audit_log, queue
from games.curation import seen_deals
from games.dealfiles import Finding
from games.importing import lines
from games.models.deal_import import DealImport, ImportLine

State = DealImport.State

# Longer than one turn plus the round of supply that it may be queued behind.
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
        seen_deals.note(player=by, deal_ids={line.deal_number for line in some if line.deal_number})
        return len(some) == count

    short_steps.repeat(store_some, lines.AT_A_TIME)
    _move(batch, State.READING, State.PREVIEW)
    return batch


def confirm(*, batch: DealImport, by: Player) -> bool:
    """Starts the import. Returns False if it is no longer a preview."""
    count = batch.lines.filter(is_settled=False).count()
    with transaction.atomic():
        if is_moved := _move(batch, State.PREVIEW, State.SOLVING):
            text = f"Began to import {count:,} deal{'s' * (count != 1)}"
            audit_log.record(by=by, subject=batch, text=text)
            transaction.on_commit(lambda: queue_turn(batch.pk, batch.turn))
    return is_moved


def discard(batch: DealImport) -> bool:
    # The state changes first, so that nobody can confirm a half-deleted preview.
    if is_moved := _move(batch, State.PREVIEW, State.READING):
        _delete(batch)
    return is_moved


@transaction.atomic
def stop(*, batch: DealImport, by: Player) -> bool:
    """Stops the import. Returns False if it was not running."""
    if is_moved := _move(batch, State.SOLVING, State.STOPPED):
        audit_log.record(by=by, subject=batch, text=f"Stopped: {lines.summary(counts(batch))}")
    return is_moved


def finish(batch: DealImport) -> None:
    text = f"Imported: {lines.summary(counts(batch))}"
    with transaction.atomic():
        if _move(batch, State.SOLVING, State.DONE):
            audit_log.record(by=batch.importer, subject=batch, text=text)


def counts(batch: DealImport) -> dict[str, int]:
    read = batch.lines.exclude(outcome=lines.PASSED_OVER)
    return dict(read.values_list("outcome").annotate(Count("pk")))


def queue_turn(batch_id: int, turn: int) -> None:
    queue.send("games.tasks.work_on_import", batch_id, turn, expires=None)


def is_stalled(batch: DealImport) -> bool:
    return batch.state == State.SOLVING and batch.active_at < timezone.now() - _STALLED_AFTER


def resume_stalled() -> None:
    """Queues the imports whose worker was killed, or whose task was lost."""
    since = timezone.now() - _STALLED_AFTER
    stalled = DealImport.objects.filter(state=State.SOLVING, active_at__lt=since)
    for batch_id, turn in stalled.values_list("pk", "turn"):
        queue_turn(batch_id, turn)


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
    """Changes the state. Returns False if someone else changed it first."""
    unchanged = DealImport.objects.filter(pk=batch.pk, state=old)
    return bool(unchanged.update(state=new, active_at=timezone.now()))
