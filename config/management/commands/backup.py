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
            if file is None:
                require_current_database()
                self.stdout.write(f"Saved {scheduled.back_up()}, and proved it by a trial restore.")
                return
            # An existing site is saved as it is, which is what one wants before an upgrade.
            if settings.EMBEDDED_DATABASE and not schema.applied():
                migrate_database()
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
