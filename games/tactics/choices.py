"""Sorts a position's legal moves into real choices and moves that change nothing."""

from collections.abc import Hashable
from typing import NamedTuple

from games.engine import Move, Position, legal_moves, play, stock
from games.engine.safety import is_safe


class Choice(NamedTuple):
    """Moves that differ only in which empty cell or column they use, and where the first leads."""

    moves: list[Move]
    after: Position


def key_of(position: Position) -> Hashable:
    """The same for positions that differ only in the order of their cells or columns."""
    rules = position.variant.stock
    # Columns are not alike while rows are still to be dealt on them, or where they overlap.
    is_dealing = rules and rules.to == "columns" and position.piles["s"]
    alike = "c" if is_dealing or position.variant.family == "clearing" else "ct"
    piles = position.piles.items()
    return (
        frozenset((name[0] if name[0] in alike else name, pile) for name, pile in piles if pile),
        len(position.face_down.difference(position.piles.get("s", ()))),
        position.redeals if rules and rules.passes else 0,
    )


def outcomes(position: Position) -> dict[Hashable, Choice]:
    """Each other position that a legal move leads to, by its key."""
    found: dict[Hashable, Choice] = {}
    for move in legal_moves(position):
        if move.source[0] != "c" or move.target[0] != "c":
            after = play(position, move)
            found.setdefault(key_of(after), Choice([], after)).moves.append(move)
    found.pop(key_of(position), None)
    return found


def choices(position: Position) -> list[Choice]:
    """The moves that change something. Turning a stock that comes round to here again does not."""
    found = outcomes(position).values()
    return [
        each for each in found if each.moves[0] not in stock.MOVES or not _comes_round(position)
    ]


def safe_move(position: Position) -> Move | None:
    """A move to a foundation that cannot lose, as the table would play by itself."""
    homeward = (move for move in legal_moves(position) if move.target == "f")
    return next((move for move in homeward if is_safe(position, move)), None)


def can_be_taken_back(position: Position, choice: Choice) -> bool:
    """Whether a legal move leads straight back. Such a choice decides nothing."""
    return key_of(position) in outcomes(choice.after)


def _comes_round(position: Position) -> bool:
    rules, waste = position.variant.stock, position.piles["w"]
    if rules is None or rules.passes is not None:
        return False
    return not position.piles["s"] or len(waste) % rules.draw == 0
