import signal
import sys
from argparse import SUPPRESS, ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError

from config.operations.backups import saving, scheduled, schema
from config.operations.backups.archive import BackupError
from config.operations.preparation import migrate_database, require_current_database
from config.operations.supervisor import exit_with_parent


class Command(BaseCommand):
    help = "Writes the whole site, as it is at one moment, to a file. The site may be running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        where = parser.add_mutually_exclusive_group(required=True)
        where.add_argument("file", nargs="?", help="- for standard output")
        where.add_argument(
            "--scheduled",
            action="store_true",
            help="as the schedule does: into the backups' folder, with a trial restore and pruning",
        )
        parser.add_argument("--supervised", action="store_true", help=SUPPRESS)

    def handle(self, *, file: str | None, **options: Any) -> None:
        if file == "-" and sys.stdout.isatty():
            raise CommandError("a backup is not text; redirect it, or name a file")
        # So that a stopped backup removes its draft.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        if options["supervised"]:
            exit_with_parent()
        try:
            self._prepare_new_site(file)
            if file is None:
                require_current_database()
                self.stdout.write(f"Saved {scheduled.back_up()}, and proved it by a trial restore.")
                return
            counts = saving.save(sys.stdout.buffer) if file == "-" else saving.save_as(Path(file))
        except BackupError as error:
            raise CommandError(f"no backup was made: {error}") from error
        except DatabaseError as error:
            raise CommandError(f"no backup was made: cannot read the database: {error}") from error
        except OSError as error:
            raise CommandError(
                f"no backup was made: cannot write {file}: {error.strerror}"
            ) from error
        (self.stderr if file == "-" else self.stdout).write(
            f"Saved {sum(counts.values()):,} rows (players: {counts['accounts.player']:,}). "
            "The file holds passwords' hashes, sessions and coming deals: keep it private.",
            str,
        )

    def _prepare_new_site(self, file: str | None) -> None:
        """An existing site is saved as it is, which is what one wants before an upgrade."""
        if not settings.EMBEDDED_DATABASE or schema.applied():
            return
        cause = f"there is no site in {settings.DATA_DIR}; check KABALE_DATA_DIR and DATABASE_URL"
        # An empty site must not replace a real one's backup, or have it pruned.
        if file is None or (file != "-" and Path(file).exists() and Path(file).stat().st_size):
            raise BackupError(cause)
        self.stderr.write(f"Saving an empty site, as {cause}.")
        migrate_database()
