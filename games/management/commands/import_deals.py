import json
import sys
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games import engine
from games.common import audit_log
from games.dealfiles import LARGEST_FILE, Finding, RefusedFileError, read_deals
from games.importing import lines, storing
from games.importing.lines import Outcome
from games.management.commands.solve import positive_seconds
from games.management.options import game_option
from games.models.deal_import import ImportLine

_SAID = ("changes", "kept")
_LEFT_OUT: dict[str, str] = {
    Outcome.DUPLICATE: "a duplicate.",
    Outcome.UNWINNABLE: "unwinnable, so it stays out.",
    Outcome.UNKNOWN: "undecided, so it is not played; try it again with more --seconds.",
}


class Command(BaseCommand):
    help = (
        "Solves the deals of a file and adds the winnable ones. Reads decks, JSON Lines, CSV, TSV, "
        "boards by columns or rows, the files of Solvitaire and KlondikeSolver, and Microsoft "
        "numbers such as ms617."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="- for standard input")
        parser.add_argument(
            "--game", type=game_option, metavar="SLUG", help="the variant of deals that name none"
        )
        parser.add_argument("--dry-run", action="store_true", help="solve, but store nothing")
        parser.add_argument("--json", action="store_true", help="print a JSON line for each deal")
        parser.add_argument(
            "--seconds",
            type=positive_seconds,
            default=storing.SEARCH_SECONDS,
            help=f"CPU time for each search ({storing.SEARCH_SECONDS:g})",
        )

    def handle(
        self, *, file: str, game: str | None, dry_run: bool, seconds: float, **options: Any
    ) -> None:
        foreseen = []
        for line in lines.foresee(_read(file, game)):
            if line.outcome == lines.PASSED_OVER:
                self.stderr.write(f"line {line.number}: {line.remark}.", str)
            else:
                foreseen.append(line)
        formats = Counter(line.facts["format"] for line in foreseen if line.facts)
        for name, count in formats.items():
            self.stderr.write(f"{count:,} read as {name}.", str)
        counts: Counter[str] = Counter()
        try:
            for line in tqdm(foreseen, unit=" deals", disable=None, leave=False):
                if dry_run:
                    storing.dry_run(line, seconds)
                elif not line.is_settled:
                    solved = storing.solve(line, seconds)
                    with storing.paced_transaction():
                        storing.store(line, solved, by=None)
                counts[line.outcome] += 1
                if text := (_as_json(line) if options["json"] else _as_text(line)):
                    with tqdm.external_write_mode(nolock=True):
                        self.stdout.write(text)
                        self.stdout.flush()
        finally:
            summary = lines.summary(counts)
            if not dry_run:
                name = "Standard input" if file == "-" else _printable(Path(file).name)
                audit_log.record(by=None, subject=name, text=f"Imported by command: {summary}")
        ending = " This was a dry run: nothing was stored." if dry_run else ""
        (self.stderr if options["json"] else self.stdout).write(f"{summary}.{ending}", str)
        if counts[Outcome.ERROR]:
            unread = [str(line.number) for line in foreseen if line.outcome == Outcome.ERROR]
            listed = ", ".join(unread[:20]) + " …" * (len(unread) > 20)
            raise CommandError(f"could not read line{'s' * (len(unread) > 1)} {listed}")

    def run_from_argv(self, argv: list[str]) -> None:
        # Messages quote the file, whatever the terminal can show.
        sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
        super().run_from_argv(argv)


def _read(file: str, game: str | None) -> list[Finding]:
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
            data = source.read(LARGEST_FILE + 1)
        return read_deals(data, engine.get_variant(game) if game else None)
    except OSError as error:
        raise CommandError(f"cannot read {file}: {error.strerror}") from error
    except RefusedFileError as error:
        raise CommandError(f"nothing was imported: {error}") from error


def _printable(name: str) -> str:
    return name.encode(errors="surrogateescape").decode(errors="replace")


def _as_json(line: ImportLine) -> str:
    if line.outcome == Outcome.ERROR:
        return json.dumps({"line": line.number, "error": line.remark})
    answer = {"game": line.facts["game"], "deck": line.facts["deck"], "outcome": line.outcome}
    answer |= {name: line.facts[name] for name in ("format", *_SAID) if name in line.facts}
    return json.dumps(answer | ({"not_pinned": line.refusal} if line.refusal else {}))


def _as_text(line: ImportLine) -> str:
    """The report's text for a line. It is empty for a deal that was added without remark."""
    refusal = line.refusal and f"Not pinned to {line.facts['date']}: {line.refusal}"
    said = [text for name in _SAID for text in line.facts.get(name, [])]
    if not (line.outcome in _LEFT_OUT or line.remark or refusal or said):
        return ""
    outcome = "added." if line.outcome == Outcome.ADDED else _LEFT_OUT.get(line.outcome)
    return " ".join(filter(None, [f"line {line.number}:", outcome, line.remark, *said, refusal]))
