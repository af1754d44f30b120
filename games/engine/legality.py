"""Legal moves and their effects, for a position of either family."""

from collections.abc import Iterable, Iterator
from typing import Any, Protocol, cast

from games.engine import building, clearing, stock
from games.engine.moves import Move, MoveError, parse_move
from games.engine.position import Layout, Position
from games.engine.refusals import IllegalMoveError


class _Family(Protocol):
    def is_won(self, position: Layout[Any]) -> bool: ...
    def candidates(self, position: Layout[Any]) -> Iterator[Move]: ...
    def refusal(self, position: Layout[Any], move: Move) -> str | None: ...
    def apply(self, position: Layout[Any], move: Move) -> Position: ...


_FAMILIES: dict[str, _Family] = {"building": building, "clearing": clearing}


def is_won(position: Position) -> bool:
    return _FAMILIES[position.variant.family].is_won(position)


def refusal(position: Position, move: Move) -> str | None:
    """The code of the rule that forbids the move, or None if it is legal."""
    family = _FAMILIES[position.variant.family]
    if family.is_won(position):
        return "game_over"
    return (stock if move in stock.MOVES else family).refusal(position, move)


def legal_moves(position: Position) -> list[Move]:
    family = _FAMILIES[position.variant.family]
    if family.is_won(position):
        return []
    moves = [move for move in family.candidates(position) if not family.refusal(position, move)]
    return moves + [move for move in stock.MOVES if not stock.refusal(position, move)]


def play(position: Position, move: Move | str) -> Position:
    """The position after a move. Raises `MoveError` with the reason if it cannot be played."""
    if isinstance(move, str):
        move = parse_move(move)
    family = _FAMILIES[position.variant.family]
    rules = stock if move in stock.MOVES else family
    if code := "game_over" if family.is_won(position) else rules.refusal(position, move):
        raise IllegalMoveError(code)
    return rules.apply(position, move)


class LineError(MoveError):
    """A move of a line cannot be played. `at` counts from 1, and `position` is the one before."""

    def __init__(self, at: int, reason: str, position: Position) -> None:
        super().__init__(f"Move {at} is illegal: {reason}")
        self.at, self.reason, self.position = at, reason, position


def play_line(position: Position, moves: Iterable[Move | str]) -> Position:
    draft: Any = position.draft()
    for at, move in enumerate(moves, start=1):
        try:
            draft = play(draft, move)
        except MoveError as error:
            raise LineError(at, str(error), draft.finished()) from error
    return cast(Position, draft.finished())
