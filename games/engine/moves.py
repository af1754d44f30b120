"""Moves and their notation: `t3-t5x4`, `w-f`, `t22+w`."""

import re
from functools import lru_cache
from typing import NamedTuple

_PILE = r"[tc][1-9][0-9]?|f(?:[CDHS][2-8]?)?|[swt]"
_NOTATION = re.compile(rf"({_PILE})(?:-({_PILE})(?:x([1-9][0-9]{{0,2}}))?|\+({_PILE}))")


class MoveError(ValueError):
    """A move that cannot be played. The message is the reason."""


class MalformedMoveError(MoveError):
    """The text is not a move in any variant."""


class Move(NamedTuple):
    source: str
    target: str
    cards: int = 1
    is_pair: bool = False

    def __str__(self) -> str:
        if self.is_pair:
            return f"{self.source}+{self.target}"
        return f"{self.source}-{self.target}" + (f"x{self.cards}" if self.cards > 1 else "")


TURN_STOCK = Move("s", "w")
TURN_WASTE = Move("w", "s")
DEAL_ROW = Move("s", "t")


def pair(one: str, other: str) -> Move:
    """The move that removes a pair. Its piles are sorted, so that either order is equal."""
    return Move(min(one, other), max(one, other), is_pair=True)


@lru_cache(maxsize=4096)
def write_move(move: Move) -> str:
    """`str(move)`, but quicker for the many moves of many lines."""
    return str(move)


@lru_cache(maxsize=4096)
def parse_move(text: str) -> Move:
    match = _NOTATION.fullmatch(text)
    if not match:
        raise MalformedMoveError(f"{text[:20]!r} is not a move; moves look like t3-t5x4 or w-f.")
    source, target, cards, partner = match.groups()
    return pair(source, partner) if partner else Move(source, target, int(cards or 1))
