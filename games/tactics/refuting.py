"""Proves that a position is lost in a way that a person can follow: every try soon ends."""

from collections.abc import Hashable
from typing import NamedTuple

from games.engine import Move, Position, is_won, play, progress, stock
from games.tactics.choices import key_of, outcomes, safe_move
from games.tactics.knots import Knot, find_knot

# Layouts that a person has to think of. Turning the stock and automatic moves make no new one.
MOST_LAYOUTS = 10
MOST_DECISIONS, LONGEST_LINE = 4, 12
_MOST_POSITIONS = 100


class Refutation(NamedTuple):
    """The best try, and the knot that it ends in. Without a knot, no move there gets further.

    `effort` counts the layouts and the knots' cards that a person has to think of.
    """

    line: tuple[Move, ...]
    knot: Knot | None
    effort: int = 0


class _Try(NamedTuple):
    position: Position
    line: tuple[Move, ...]
    decisions: int


def refute(position: Position) -> Refutation | None:
    """None if there is no short proof, which says nothing of the verdict. Looks at every card."""
    tries = [_Try(position, (), 0)]
    seen, layouts = {key_of(position)}, {_layout(position)}
    ends: list[tuple[_Try, Knot | None]] = []
    for each in tries:
        if is_won(each.position):
            return None
        knot = find_knot(each.position)
        onward = {} if knot else _onward(each)
        if not onward:
            ends.append((each, knot))
        for key, longer in onward.items():
            if key in seen:
                continue
            seen.add(key)
            tries.append(longer)
            if longer.decisions > each.decisions:
                layouts.add(_layout(longer.position))
            if longer.decisions > MOST_DECISIONS:
                return None
        if len(layouts) > MOST_LAYOUTS or len(tries) > _MOST_POSITIONS:
            return None
    # Where every position has a move, they only lead round in circles.
    best, knot = max(ends or [(each, None) for each in tries], key=_merit)
    if len(best.line) > LONGEST_LINE:
        return None
    knotted = {at for _, each in ends if each for at in each.cards}
    return Refutation(best.line, knot, len(layouts) + len(knotted))


def _onward(so_far: _Try) -> dict[Hashable, _Try]:
    position, line, decisions = so_far
    if move := safe_move(position):
        after = play(position, move)
        return {key_of(after): _Try(after, (*line, move), decisions)}
    return {
        key: _Try(after, (*line, move), decisions + (move not in stock.MOVES))
        for key, ((move, *_), after) in outcomes(position).items()
    }


def _layout(position: Position) -> Hashable:
    return frozenset(pile for name, pile in position.piles.items() if name[0] in "tc")


def _merit(end: tuple[_Try, Knot | None]) -> tuple[int, int]:
    return progress(end[0].position), -len(end[0].line)
