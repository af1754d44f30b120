"""Replaces a SQLite or PostgreSQL database, completely or not at all."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from django.apps import apps
from django.db import DatabaseError, connection, transaction

from config.operations.backups.archive import BackupError
from config.operations.backups.saving import put_in_place

_IN_USE = "the site is running, or another program has its database open; stop it first"
_SIGNS_OF_LIFE = ("accounts_player", "games_deal")
_PATIENCE_SECONDS = 2


def fresh_database(replace: bool) -> AbstractContextManager[None]:
    """Gives an empty database, which replaces the site's if the block succeeds."""
    return _fresh_sqlite(replace) if connection.vendor == "sqlite" else _fresh_postgresql(replace)


def _has_site() -> bool:
    with connection.cursor() as cursor:
        for table in set(_SIGNS_OF_LIFE).intersection(connection.introspection.table_names()):
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
            if cursor.fetchone():
                return True
    return False


def _require_consent(replace: bool, finding: str = "already has players or deals") -> None:
    if not replace:
        raise BackupError(f"this site {finding}; add --replace to put the backup in its place")


@contextmanager
def _fresh_sqlite(replace: bool) -> Iterator[None]:
    live = Path(connection.settings_dict["NAME"])
    draft = live.with_name(f"{live.name}.restoring")
    try:
        if live.exists() and _has_site():
            _require_consent(replace)
    except DatabaseError as error:
        _require_consent(replace, f"has a database that cannot be read ({error})")
    connection.close()
    _require_unused(live)
    _remove(draft, "", "-wal", "-shm")
    connection.settings_dict["NAME"] = draft
    try:
        yield
        connection.close()  # which moves the write-ahead log into the file
        _require_unused(live)
        _remove(live, "-wal", "-shm")
        put_in_place(draft, live)
    finally:
        connection.close()
        connection.settings_dict["NAME"] = live
        _remove(draft, "", "-wal", "-shm")


def _require_unused(path: Path) -> None:
    if not path.exists():
        return
    try:
        with closing(sqlite3.connect(path, timeout=_PATIENCE_SECONDS)) as probe:
            probe.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
    except sqlite3.DatabaseError as error:
        # Any other error is of a ruined file, which is a reason to restore.
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise BackupError(_IN_USE) from error


def _remove(path: Path, *suffixes: str) -> None:
    for suffix in suffixes:
        path.with_name(path.name + suffix).unlink(missing_ok=True)


@contextmanager
def _fresh_postgresql(replace: bool) -> Iterator[None]:
    # The pool's spare connections would pass for a running site.
    connection.close()
    connection.close_pool()  # type: ignore[attr-defined]
    connection.settings_dict["OPTIONS"].pop("pool", None)
    if _has_site():
        _require_consent(replace)
        _require_alone()
    # By prefix, so that the tables of a later release go too, and nobody else's.
    ours = ("django_", *(f"{app.label}_" for app in apps.get_app_configs() if app.models))
    with transaction.atomic():
        with connection.cursor() as cursor:
            for table in connection.introspection.table_names():
                if table.startswith(ours):
                    cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)} CASCADE")
        yield
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")


def _require_alone() -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    with connection.cursor() as cursor:
        while time.monotonic() < deadline:
            cursor.execute(
                "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
                " AND usename = current_user AND backend_type = 'client backend'"
                " AND pid <> pg_backend_pid()"
            )
            if not cursor.fetchone():
                return
            time.sleep(0.1)
    raise BackupError(_IN_USE)
