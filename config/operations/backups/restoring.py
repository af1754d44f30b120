"""Restores a backup at the migrations that it was made with, and then applies the later ones."""

from typing import IO

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import DatabaseError, transaction

from config import data_folder, environment
from config.operations.backups import archive, rows, schema, sequences, sessions
from config.operations.backups.archive import BackupError, Header
from config.operations.backups.databases import fresh_database
from config.operations.backups.saving import put_in_place


def restore(source: IO[bytes], *, replace: bool) -> tuple[Header, dict[str, int]]:
    """Returns the backup's header and row counts. After a `BackupError`, nothing has changed."""
    header, counts = archive.check(source)
    if later := schema.unknown(header.migrations):
        raise BackupError(
            f"the backup is of Kabale {header.release}, and has a migration that this "
            f"installation lacks ({later[0]}); upgrade first"
        )
    has_given_key = bool(environment.text("KABALE_SECRET_KEY"))
    # The lock keeps a site that is being started from migrating meanwhile.
    with data_folder.locked(settings.DATA_DIR / "lock"):
        with fresh_database(replace):
            load(source, header)
            schema.migrate_on()
            if has_given_key and header.secret_key != settings.SECRET_KEY:
                sessions.sign_anew(header.secret_key)
        if not has_given_key:
            _adopt_key(header.secret_key)
    return header, counts


def load(source: IO[bytes], header: Header) -> schema.Models:
    """Makes the backup's tables in an empty database, and fills them."""
    models, where = schema.build(header.migrations), "rows"
    try:
        with transaction.atomic(), rows.checked_afterwards(models):
            rows.empty(models)
            for table in archive.tables(source):
                where = table.model
                rows.insert(table, models)
            where = "rows"
            sequences.continue_from(header.last_ids, models)
    except (DatabaseError, ValidationError, ValueError, TypeError) as error:
        raise BackupError(f"the database does not take the backup's {where}: {error}") from error
    return models


def _adopt_key(key: str) -> None:
    draft = settings.DATA_DIR / "secret-key.restoring"
    draft.touch(mode=0o600)
    draft.write_text(key)
    put_in_place(draft, settings.DATA_DIR / "secret-key")
