"""Makes one of the scheduled backups: saves it, proves it, and then deletes the old ones."""

import fcntl
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone

from config.operations.backups import saving, trial
from config.operations.backups.archive import BackupError
from games.health import backups, status

WEEKS_KEPT = 4

_NAME = "kabale-%Y-%m-%dT%H%M%SZ.backup"
# The backup, the trial's tables and the trial's log are each at most as large as the database.
_COPIES = 3


def back_up() -> Path:
    """Returns the new file. The health page learns of it, or of why there is none."""
    folder, now = settings.BACKUP_DIR, timezone.now()
    path = folder / now.strftime(_NAME)
    try:
        with _workshop(folder) as scratch:
            _require_room(folder)
            saving.save_as(scratch / "draft")
            trial.prove(scratch / "draft", scratch)
            saving.put_in_place(scratch / "draft", path)
            prune(folder, now)
    except _BusyError:
        raise
    except Exception as error:
        is_of_a_file = isinstance(error, OSError)
        cause = f"cannot write in {folder}: {error}" if is_of_a_file else str(error) or repr(error)
        with suppress(DatabaseError):  # then the backup shows as missing instead
            backups.note_failure(cause)
        if is_of_a_file:
            raise BackupError(cause) from error
        raise
    backups.note_good(at=now, file=path.name, size=path.stat().st_size)
    return path


def prune(folder: Path, now: datetime) -> None:
    """Keeps the newest, and the last of each of the weeks before those. Other files stay."""
    made = {}
    for path in folder.iterdir():
        with suppress(ValueError):
            made[datetime.strptime(path.name, _NAME).replace(tzinfo=UTC)] = path
    # A file from a clock that ran ahead must not push out the one that was just made.
    newest_first = sorted((at for at in made if at <= now), reverse=True)
    weeks: set[tuple[int, int]] = set()
    for at in newest_first[settings.BACKUPS_KEPT :]:
        week = at.isocalendar()[:2]
        if week in weeks or len(weeks) == WEEKS_KEPT:
            made[at].unlink()
        else:
            weeks.add(week)


class _BusyError(BackupError):
    """No failure: the other backup will say how it went."""


@contextmanager
def _workshop(folder: Path) -> Iterator[Path]:
    """An empty folder for one backup at a time. It clears what a killed one has left."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    scratch = folder / ".unfinished"
    with (folder / ".lock").open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise _BusyError("another backup is being made") from None
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir(mode=0o700)
        try:
            yield scratch
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


def _require_room(folder: Path) -> None:
    """So that a backup is never what fills the site's disk."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            if connection.vendor == "sqlite"
            else "SELECT pg_database_size(current_database())"
        )
        needed = _COPIES * cursor.fetchone()[0] + status.LOW_DISK_BYTES
    if (free := shutil.disk_usage(folder).free) < needed:
        raise BackupError(
            f"{folder} has {free // 10**6:,} MB free, and a backup with its trial restore needs "
            f"{needed // 10**6:,} MB"
        )
