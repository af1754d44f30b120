import secrets
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.core.management.base import CommandError

from games import engine, solver
from games.management.commands.solve import positive_seconds
from games.management.json_lines import PrintingCommand, with_progress
from games.management.options import count_option, game_option
from games.tactics.mining import mine
from games.tactics.puzzle import Puzzle


class Command(PrintingCommand):
    help = "Finds positions in which only a few moves keep the win, and prints one on each line."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--game", required=True, type=game_option, metavar="SLUG")
        parser.add_argument(
            "--count", type=count_option, default=1, metavar="N", help="how many (1)"
        )
        parser.add_argument("--seed", metavar="TEXT", help="the same seed gives the same puzzles")
        parser.add_argument(
            "--seconds",
            type=positive_seconds,
            default=120.0,
            help="CPU time to look for each puzzle, before giving up (120)",
        )

    def handle(
        self, *, game: str, count: int, seed: str | None, seconds: float, **options: Any
    ) -> None:
        variant = engine.get_variant(game)
        if not solver.can_solve(variant):
            raise CommandError(f"no solver fits the rules of {game}, so it has no puzzles")
        found = _puzzles(variant, secrets.token_hex(8) if seed is None else seed, seconds)
        for puzzle in with_progress(islice(found, count), count, "puzzles"):
            self.print(
                {
                    "game": game,
                    "deck": " ".join(puzzle.deck),
                    "moves": puzzle.moves,
                    "answers": puzzle.answers,
                    "idle": puzzle.idle,
                    "refutations": {
                        move: [*map(str, each.line)] for move, each in puzzle.losses.items() if each
                    },
                    "rating": puzzle.rating,
                }
            )


def _puzzles(variant: engine.Variant, seed: str, seconds: float) -> Iterator[Puzzle]:
    solver.solve(engine.deal(variant, variant.pack), 0.01)  # compiling is not looking
    deadline = time.process_time() + seconds
    for puzzle in mine(variant, seed):
        if puzzle:
            yield puzzle
            deadline = time.process_time() + seconds
        elif time.process_time() > deadline:
            raise CommandError(
                f"found no {variant.slug} puzzle in {seconds:g} s: its losing moves are seldom"
                " plain to see. --seconds looks for longer"
            )
