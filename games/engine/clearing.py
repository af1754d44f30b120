"""The rules of the clearing family: Pyramid, TriPeaks and Golf."""

from collections.abc import Iterator
from itertools import combinations

from games.engine import stock
from games.engine.cards import KING, UNKNOWN, rank
from games.engine.moves import Move, pair
from games.engine.position import Layout
from games.engine.variant import Clearing

ClearingPosition = Layout[Clearing]


def is_won(position: ClearingPosition) -> bool:
    return not any(position.piles[name] for name in position.variant.tableau)


def candidates(position: ClearingPosition) -> Iterator[Move]:
    """The moves to check for legality, apart from turns of the stock and the waste."""
    free = [name for name in position.piles if name != "f" and not _take_refusal(position, name)]
    if position.variant.play == "neighbours":
        yield from (Move(name, "w") for name in free if name[0] == "t")
    else:
        yield from (Move(name, "f") for name in free)
        yield from (pair(one, other) for one, other in combinations(free, 2))


def refusal(position: ClearingPosition, move: Move) -> str | None:
    taken = _taken(move)
    if position.variant.play == "pairs":
        exists = move.is_pair or move.target == "f"
    else:
        exists = not move.is_pair and move.source[0] == "t" and move.target == "w"
    if not exists or any(name == "f" or name not in position.piles for name in taken):
        return "no_such_move"
    if move.source == move.target:
        return "same_pile"
    if move.cards > 1:
        return "one_card"
    for name in taken:
        if fault := _take_refusal(position, name):
            return fault
    total = sum(rank(position.deck[position.piles[name][-1]]) for name in taken)
    if position.variant.play == "neighbours":
        return _waste_refusal(position, total)
    if total == KING:
        return None
    return "not_thirteen" if move.is_pair else "not_a_king"


def apply(position: ClearingPosition, move: Move) -> ClearingPosition:
    for name in _taken(move):
        position = position.transfer(name, "f" if move.is_pair else move.target)
    if position.variant.covered_face_down:
        free = (name for name in position.variant.tableau if not _is_covered(position, name))
        position = position.turn_up(at for name in free for at in position.piles[name][-1:])
    return stock.show_top(position)


def _taken(move: Move) -> tuple[str, ...]:
    return (move.source, move.target) if move.is_pair else (move.source,)


def _is_covered(position: ClearingPosition, name: str) -> bool:
    return any(position.piles[cover] for cover in position.variant.covers.get(name, ()))


def _take_refusal(position: ClearingPosition, name: str) -> str | None:
    if not position.piles[name]:
        return "too_few_cards"
    if _is_covered(position, name):
        return "covered"
    return "face_down" if position.is_hidden(position.piles[name][-1]) else None


def _waste_refusal(position: ClearingPosition, number: int) -> str | None:
    top = position.top("w")
    if top is None:
        return "waste_empty"
    if top == UNKNOWN:
        return "face_down"
    gap = abs(rank(top) - number)
    return None if gap == 1 or (gap == KING - 1 and position.variant.wrap) else "not_a_neighbour"
