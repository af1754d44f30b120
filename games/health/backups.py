"""When a scheduled backup is due, and how the last one went. `config.operations` makes them."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from games.models.health import BackupState

# A new site has nothing to lose yet, and needs its cores for its first deals.
FIRST_AFTER = timedelta(hours=1)
RETRY_AFTER = timedelta(minutes=30)
MISSING_AFTER = timedelta(hours=3)


def state() -> BackupState | None:
    """None if scheduled backups are off, or no worker has looked yet."""
    return BackupState.objects.first() if settings.BACKUP_HOURS else None


def due_at(state: BackupState) -> datetime:
    if state.good_at is None:
        return state.since + FIRST_AFTER
    return state.good_at + timedelta(hours=settings.BACKUP_HOURS)


def is_missing(state: BackupState) -> bool:
    return timezone.now() > due_at(state) + MISSING_AFTER


def claim() -> bool:
    """Whether the caller is to make a backup now. Of several who ask at once, one is."""
    if not settings.BACKUP_HOURS:
        return False
    state, now = BackupState.objects.get_or_create(pk=1)[0], timezone.now()
    is_resting = state.tried_at is not None and now < state.tried_at + RETRY_AFTER
    if is_resting or (now < due_at(state) and not state.error):
        return False
    return bool(BackupState.objects.filter(tried_at=state.tried_at).update(tried_at=now))


def note_good(*, at: datetime, file: str, size: int) -> None:
    good = {"good_at": at, "file": file, "size": size, "error": ""}
    BackupState.objects.update_or_create(pk=1, defaults=good)


def note_failure(cause: str) -> None:
    # Only the first line: a database error goes on to quote its row, which may hold a deck.
    failure = {"error": cause.partition("\n")[0][:300], "tried_at": timezone.now()}
    BackupState.objects.update_or_create(pk=1, defaults=failure)
