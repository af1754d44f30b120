import signal
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from games.dealfiles import WRITERS
from games.importing import exporting
from games.management.options import game_option


class Command(BaseCommand):
    help = "Prints the proved deals, coming dailies too, in a form that import_deals reads back."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--game", type=game_option, metavar="SLUG", help="only this variant")
        parser.add_argument("--format", choices=WRITERS, default="jsonl", help="jsonl if left out")

    def run_from_argv(self, argv: list[str]) -> None:
        # A reader that has seen enough, as `head` has, ends the command quietly.
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
        super().run_from_argv(argv)

    def handle(self, *, game: str | None, **options: Any) -> None:
        deals = exporting.proved_deals(game)
        if raced := exporting.being_raced(deals):
            self.stderr.write(f"Deals left out while their races or duels go on: {raced}.", str)
        for line in WRITERS[options["format"]](exporting.entries(deals)):
            self.stdout.write(line, ending="")
