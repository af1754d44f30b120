from argparse import ArgumentParser
from typing import Any

from games import engine
from games.analysis import report
from games.analysis.analyser import Analyser, Effort
from games.analysis.tree import GameTree
from games.management.commands.solve import positive_seconds
from games.management.json_lines import Answer, JsonLinesCommand

_FIRST_ROUNDS = (0.03, 0.5)
_LONGEST_SEARCHES_A_LINE = 6
_WINNING_LINES = 20


class Command(JsonLinesCommand):
    help = "Finds the move that threw each line's win away, and one that would have kept it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--seconds",
            type=positive_seconds,
            default=10.0,
            help=f"CPU time for the longest search (10); a line gets {_LONGEST_SEARCHES_A_LINE}"
            " times as much in all",
        )

    def answer(self, opening: engine.Position, moves: list[str], **options: Any) -> Answer:
        longest = options["seconds"]
        rounds = (*(seconds for seconds in _FIRST_ROUNDS if seconds < longest), longest)
        effort = Effort(rounds, _LONGEST_SEARCHES_A_LINE * longest, _WINNING_LINES)
        analyser = Analyser(GameTree(opening, moves), effort, proof=[])
        for _ in analyser.work():
            pass

        stretches = report.stretches(analyser.survey)
        mistakes = report.mistakes(analyser.survey, analyser.winning_lines())
        lost_by = next((each["first"] for each in stretches if each["verdict"] == "lost"), None)
        # After an undecided position, the first loss that was proved may not be the first.
        doubts = (each["first"] for each in stretches if each["verdict"] == "unknown")
        lost_at = lost_by if lost_by is not None and all(n > lost_by for n in doubts) else None
        return {
            "lost_at": lost_at,
            "better": mistakes[0]["better"] if lost_at else None,
            "verdict": stretches[-1]["verdict"],
            "lost_by": lost_by,
            "stretches": stretches,
            "mistakes": [
                {"at": each["step"], "move": each["move"], "better": each["better"]}
                for each in mistakes
            ],
        }
