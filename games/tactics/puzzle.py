"""A puzzle: a position, and what each of its legal moves leads to."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from games import engine
from games.tactics.knots import Knot
from games.tactics.refuting import Refutation


@dataclass(frozen=True)
class Puzzle:
    """The position after `moves`. Each legal move is in one of `wins`, `idle` and `losses`.

    `wins` has a whole win after each move. `idle` moves keep the win too, but change nothing. A
    loss has no refutation if it has no short one. `rating` is modelled.
    """

    game: str
    deck: engine.Deck
    moves: tuple[str, ...]
    wins: dict[str, tuple[str, ...]]
    idle: tuple[str, ...]
    losses: dict[str, Refutation | None]
    rating: int

    @cached_property
    def position(self) -> engine.Position:
        return engine.play_line(engine.deal(engine.get_variant(self.game), self.deck), self.moves)

    @property
    def answers(self) -> list[str]:
        """Every legal move that keeps the win, in the engine's order."""
        legal = map(str, engine.legal_moves(self.position))
        return [move for move in legal if move not in self.losses]

    def to_json(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "deck": " ".join(self.deck),
            "moves": " ".join(self.moves),
            "wins": {move: " ".join(line) for move, line in self.wins.items()},
            "idle": list(self.idle),
            "losses": {move: each and _written(each) for move, each in self.losses.items()},
            "rating": self.rating,
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(
            game=data["game"],
            deck=tuple(data["deck"].split()),
            moves=tuple(data["moves"].split()),
            wins={move: tuple(line.split()) for move, line in data["wins"].items()},
            idle=tuple(data["idle"]),
            losses={move: each and _read(each) for move, each in data["losses"].items()},
            rating=data["rating"],
        )


def _written(refutation: Refutation) -> dict[str, Any]:
    line, knot, effort = refutation
    return {
        "line": " ".join(map(str, line)),
        "knot": knot and [knot.card, knot.blocked, sorted(knot.cards)],
        "effort": effort,
    }


def _read(data: dict[str, Any]) -> Refutation:
    line, knot = tuple(map(engine.parse_move, data["line"].split())), data["knot"]
    return Refutation(line, knot and Knot(knot[0], knot[1], frozenset(knot[2])), data["effort"])
