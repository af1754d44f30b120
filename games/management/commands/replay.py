from typing import Any

from games import engine
from games.management.json_lines import Answer, JsonLinesCommand


class Command(JsonLinesCommand):
    help = "Plays each line's moves, and prints the position and every legal move."

    def answer(self, opening: engine.Position, moves: list[str], **options: Any) -> Answer:
        try:
            position = engine.play_line(opening, moves)
        except engine.LineError as error:
            fault = {"status": "illegal", "at": error.at, "reason": error.reason}
            return fault | _describe(error.position)
        return {"status": "won" if engine.is_won(position) else "playing"} | _describe(position)


def _describe(position: engine.Position) -> Answer:
    face_down = {
        name: len(position.face_down.intersection(pile)) for name, pile in position.piles.items()
    }
    return {
        "legal": sorted(map(str, engine.legal_moves(position))),
        "piles": {name: position.cards(name) for name in position.piles},
        "face_down": {name: count for name, count in face_down.items() if count},
    }
