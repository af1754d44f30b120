"""Brings the data folder up to date with the installed release."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection

from config.environment import locked


def migrate_database() -> None:
    with locked(settings.DATA_DIR / "lock"):
        try:
            connection.ensure_connection()
        except DatabaseError as error:
            where = settings.DATABASES["default"]["NAME"] if settings.EMBEDDED_DATABASE else None
            raise ImproperlyConfigured(
                f"cannot open the database at {where or 'DATABASE_URL'}: {error}"
            ) from error
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def collect_static_files() -> None:
    """Collects them when they have changed, which spares most starts the wait."""
    sources = hashlib.sha256()
    for finder in get_finders():
        for name, storage in sorted(finder.list([]), key=lambda found: found[0]):
            sources.update(name.encode() + Path(storage.path(name)).read_bytes())
    stamp = Path(settings.STATIC_ROOT) / "sources.sha256"
    with locked(settings.DATA_DIR / "lock"):
        if not stamp.exists() or stamp.read_text() != sources.hexdigest():
            call_command("collectstatic", interactive=False, clear=stamp.exists(), verbosity=0)
            stamp.write_text(sources.hexdigest())
