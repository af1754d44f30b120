"""Proves a backup by restoring it beside the site, on the same kind of database."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import DatabaseError, connection, transaction

from config.operations.backups import archive, restoring
from config.operations.backups.archive import BackupError


def prove(backup: Path, scratch: Path) -> None:
    """Raises `BackupError` unless every row comes back. SQLite's trial is made in `scratch`."""
    try:
        _restore(backup, scratch)
    except DatabaseError as error:
        raise BackupError(f"the trial restore failed: {error}") from error


def _restore(backup: Path, scratch: Path) -> None:
    is_sqlite = connection.vendor == "sqlite"
    with backup.open("rb") as source:
        header, counts = archive.check(source)
        with _another_file(scratch / "trial.sqlite3") if is_sqlite else _temporary_tables():
            # Loading empties the tables that it finds, so it must find none of the site's.
            if any(name.startswith("django_") for name in connection.introspection.table_names()):
                raise BackupError("the trial restore found no empty place to work in")
            for label, model in restoring.load(source, header).items():
                if (found := model._base_manager.count()) != counts.get(label):
                    raise BackupError(
                        f"the trial restore gave {found} rows of {label}, not {counts.get(label)}"
                    )


@contextmanager
def _another_file(path: Path) -> Iterator[None]:
    connection.close()
    live, connection.settings_dict["NAME"] = connection.settings_dict["NAME"], path
    try:
        yield
    finally:
        connection.close()
        connection.settings_dict["NAME"] = live


@contextmanager
def _temporary_tables() -> Iterator[None]:
    """Any user may make them by default, and the server drops them however this process ends."""
    with transaction.atomic():
        with connection.cursor() as cursor:
            cursor.execute("SET LOCAL search_path = pg_temp")
        yield
        transaction.set_rollback(True)
