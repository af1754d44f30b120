"""Guesses a good move without a search, for when the solver has no answer."""

from collections.abc import Iterable
from itertools import pairwise

from games.engine.building import follows
from games.engine.legality import legal_moves, play
from games.engine.moves import Move
from games.engine.position import Position
from games.engine.variant import Building


def guess(position: Position, earlier: Iterable[Position]) -> Move | None:
    """The move to the best-scoring position that the game has not been in."""
    visited = {_key(before) for before in (*earlier, position)}
    outcomes = {move: play(position, move) for move in legal_moves(position)}
    fresh = [move for move, after in outcomes.items() if _key(after) not in visited]
    return max(fresh, key=lambda move: score(outcomes[move]), default=None)


def _key(position: Position) -> frozenset[object]:
    """A key for a position that ignores the order of its columns and cells."""
    return frozenset((name[0], pile) for name, pile in position.piles.items())


def score(position: Position) -> int:
    """How good a position looks at a glance."""
    variant, deck = position.variant, position.deck
    columns = [position.piles[name] for name in variant.tableau]
    points = -6 * sum(at in position.face_down for column in columns for at in column)
    if not isinstance(variant, Building):
        return points - 10 * sum(map(len, columns))
    for column in columns:
        for parent, at in pairwise(column):
            if parent in position.face_down or not follows(variant, deck[at], deck[parent]):
                points -= 3
            elif variant.build == "any" and deck[at][1] != deck[parent][1]:
                points -= 1
    points += 10 * sum(len(position.piles[name]) for name in variant.foundation_piles)
    waiting = [name for name in position.piles if name[0] in "csw"]
    return points - 4 * sum(len(position.piles[name]) for name in waiting)
