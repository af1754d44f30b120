"""Sorts a position's legal moves into real choices and moves that change nothing."""

from collections.abc import Hashable
from typing import NamedTuple

from games.engine import Move, Position, legal_moves, play, refusal, stock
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
    alike: dict[Move, list[Move]] = {}
    for move in legal_moves(position):
        alike.setdefault(move._replace(target="c") if move.target[0] == "c" else move, []).append(
            move
        )
    found: dict[Hashable, Choice] = {}
    for moves in alike.values():
        after = play(position, moves[0])
        found.setdefault(key_of(after), Choice([], after)).moves.extend(moves)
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
    homeward = (Move(name, "f") for name in position.piles if name[0] in "tcw")
    legal = (move for move in homeward if not refusal(position, move))
    return next((move for move in legal if is_safe(position, move)), None)


def can_be_taken_back(position: Position, choice: Choice) -> bool:
    """Whether a legal move leads straight back. Such a choice decides nothing."""
    (move, *_), after = choice
    if move.is_pair or move in stock.MOVES:
        return False
    card = position.piles[move.source][-1]
    back = Move(after.pile_of(card), move.source, move.cards)
    if move.source[0] == "f":
        back = Move(move.target, "f")
    return not refusal(after, back) and key_of(play(after, back)) == key_of(position)


def _comes_round(position: Position) -> bool:
    rules, waste = position.variant.stock, position.piles["w"]
    if rules is None or rules.passes is not None:
        return False
    return not position.piles["s"] or len(waste) % rules.draw == 0
