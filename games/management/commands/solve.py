import math
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from games import engine, solver
from games.engine.moves import write_move
from games.management.json_lines import Answer, JsonLinesCommand
from games.solver.par import shorten


class Command(JsonLinesCommand):
    help = "Decides whether each line's game can be won, and prints a line that wins it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--seconds", type=positive_seconds, default=10.0, help="CPU time for each search (10)"
        )
        parser.add_argument(
            "--raw", action="store_true", help="print the search's own line, without shortening it"
        )

    def answer(self, opening: engine.Position, moves: list[str], **options: Any) -> Answer:
        position = engine.play_line(opening, moves)
        solution = solver.solve(position, options["seconds"])
        line = solution.moves
        if line and not options["raw"]:
            line = shorten(position, line)
        return {
            "verdict": solution.verdict,
            "moves": list(map(write_move, line)),
            "states": solution.states,
            "cpu_ms": round(solution.cpu_ms, 3),
        }


def positive_seconds(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"{text!r} is not a number of seconds above 0")
