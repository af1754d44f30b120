import shutil
import sys
import tempfile
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError

from config.operations.backups.archive import BackupError
from config.operations.backups.restoring import restore


class Command(BaseCommand):
    help = "Makes this site the one in a backup, on SQLite or PostgreSQL. Stop the site first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="- for standard input")
        parser.add_argument(
            "--replace", action="store_true", help="discard the players and deals that are here"
        )

    def handle(self, *, file: str, replace: bool, **options: Any) -> None:
        try:
            with _opened(file) as source:
                header, counts = restore(source, replace=replace)
        except (BackupError, DatabaseError) as error:
            raise CommandError(f"nothing was restored: {error}") from error
        except OSError as error:
            raise CommandError(f"cannot use {error.filename or file}: {error.strerror}") from error
        self.stdout.write(
            f"Restored {sum(counts.values()):,} rows (players: {counts['accounts.player']:,}), "
            f"saved by Kabale {header.release} at {header.made_at}."
        )
        if header.time_zone != settings.TIME_ZONE:
            self.stdout.write(
                f"That site's days were those of {header.time_zone}, and this one's are of "
                f"{settings.TIME_ZONE}. To keep them, set KABALE_TIME_ZONE={header.time_zone}."
            )


@contextmanager
def _opened(file: str) -> Iterator[IO[bytes]]:
    """A backup is read twice, so what comes through a pipe is kept in a file meanwhile."""
    with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
        if source.seekable():
            yield source
            return
        with tempfile.TemporaryFile(dir=settings.DATA_DIR) as copy:
            shutil.copyfileobj(source, copy)
            yield copy
