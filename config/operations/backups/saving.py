"""Writes a consistent backup while the site is running."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from config.operations.backups import archive, rows, schema, sequences
from config.operations.backups.archive import BackupError


def save(target: IO[bytes]) -> dict[str, int]:
    """Returns the number of rows of each model."""
    with _snapshot():
        migrations = schema.applied()
        if not migrations:
            raise BackupError("the database holds no site")
        if later := schema.unknown(migrations):
            raise BackupError(f"a later release has migrated the database ({later[0]}); use that")
        models = schema.models_at(migrations)
        header = archive.Header(
            release=version("kabale"),
            made_at=timezone.now().isoformat(timespec="seconds"),
            time_zone=settings.TIME_ZONE,
            secret_key=settings.SECRET_KEY,
            migrations=migrations,
            last_ids=sequences.last_ids(models),
        )
        return archive.write(target, header, map(rows.read, models.values()))


def save_as(path: Path) -> dict[str, int]:
    """The file appears whole or not at all, and only its owner can read it."""
    _check_replaceable(path)
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".kabale-backup-")
    try:
        with os.fdopen(descriptor, "wb") as target:
            counts = save(target)
            target.flush()
            os.fsync(descriptor)
        put_in_place(Path(draft), path)
    finally:
        Path(draft).unlink(missing_ok=True)
    return counts


def put_in_place(draft: Path, path: Path) -> None:
    draft.replace(path)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


def _check_replaceable(path: Path) -> None:
    if not path.exists():
        return
    if path.is_file():
        with path.open("rb") as existing:
            if not existing.read(1) or archive.is_backup(existing):
                return
    raise BackupError(f"{path} exists and is not a backup; choose another name")


@contextmanager
def _snapshot() -> Iterator[None]:
    if connection.vendor == "postgresql":
        with transaction.atomic():
            _execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
        return
    # `atomic` would take the write lock, and hold up every move.
    _execute("BEGIN DEFERRED")
    try:
        yield
    finally:
        _execute("ROLLBACK")


def _execute(statement: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement)
