"""Brings the database and the data folder up to date with the installed release."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from config.data_folder import locked


def migrate_database() -> None:
    """Applies migrations. Even with none to apply, it renews the roles and the triggers."""
    with locked(settings.DATA_DIR / "lock"):
        require_connection()
        _migrate()


def require_current_database() -> None:
    """Migrates SQLite. For PostgreSQL, which is shared, it asks the operator to do so."""
    with locked(settings.DATA_DIR / "lock"):
        require_connection()
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            if not settings.EMBEDDED_DATABASE:
                raise ImproperlyConfigured(
                    "the database at DATABASE_URL lacks this release's tables; run `kabale migrate`"
                )
            _migrate()
    connection.close()


def require_connection() -> None:
    """Tries to connect without the pool, which would report only a timeout and not the cause."""
    options = {k: v for k, v in connection.settings_dict["OPTIONS"].items() if k != "pool"}
    trial = connection.copy("trial")
    trial.settings_dict["OPTIONS"] = options
    try:
        trial.ensure_connection()
    except DatabaseError as error:
        where = trial.settings_dict["NAME"] if settings.EMBEDDED_DATABASE else "DATABASE_URL"
        cause = str(error).partition("\n")[0]
        raise ImproperlyConfigured(f"cannot open the database at {where}: {cause}") from error
    trial.close()


def _migrate() -> None:
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def collect_static_files() -> None:
    """Collects them when they have changed, which spares most starts the wait."""
    sources = hashlib.sha256()
    for finder in get_finders():
        for name, storage in sorted(finder.list([]), key=lambda found: found[0]):
            sources.update(name.encode() + Path(storage.path(name)).read_bytes())
    folder = Path(settings.STATIC_ROOT)
    stamp = folder / "sources.sha256"

    def describe() -> bytes:
        # The size is included, as a power cut can empty the files and leave the stamp whole.
        size = sum(path.stat().st_size for path in folder.rglob("*.*") if path != stamp)
        return f"{sources.hexdigest()} {size}".encode()

    with locked(settings.DATA_DIR / "lock"):
        if not stamp.exists() or stamp.read_bytes() != describe():
            call_command("collectstatic", interactive=False, clear=folder.exists(), verbosity=0)
            stamp.write_bytes(describe())
