"""The part of a winning line that a player could foresee: its moves with cards they have seen.

A plan is played on a deck whose other cards have no face. So it is legal whatever those cards are,
and nothing that is read from it can give one away.
"""

from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from typing import NamedTuple

from games.engine import Move, Position, play, refusal
from games.engine.cards import UNKNOWN
from games.reasons.reason import Reason

# A move that pays off later than this is not explained by it.
REACH = 24


class Step(NamedTuple):
    """`cards` are the pair, or the moved cards from the buried end. A stock's move has none."""

    move: Move
    ahead: int
    cards: tuple[int, ...]
    onto: int | None
    before: Position
    after: Position

    @property
    def is_stock(self) -> bool:
        return not self.cards

    def reason(self, code: str, *cards: int) -> Reason:
        """A reason that tells of this step."""
        return Reason(code, cards, self.ahead)


Plan = list[Step]


def steps_of(position: Position, line: Sequence[Move]) -> Iterator[Step]:
    for ahead, move in enumerate(line):
        step = Step(move, ahead, *_cards_of(position, move), position, play(position, move))
        position = step.after
        yield step


def plan_of(position: Position, line: Sequence[Move], seen: Set[int]) -> Plan:
    blind = _blinded(position, seen)
    plan = []
    for step in steps_of(position, line[:REACH]):
        move = step.move
        if not refusal(blind, move) and _cards_of(blind, move) == (step.cards, step.onto):
            plan.append(step._replace(before=blind, after=play(blind, move)))
            blind = plan[-1].after
    return plan


def seen_in(positions: Sequence[Position]) -> frozenset[int]:
    """The cards that are face up in any of these positions of a game."""
    unseen = frozenset.intersection(*(position.face_down for position in positions))
    return frozenset(range(len(positions[0].deck))) - unseen


def _blinded(position: Position, seen: Set[int]) -> Position:
    unseen = position.face_down - seen
    deck = tuple(UNKNOWN if at in unseen else card for at, card in enumerate(position.deck))
    return replace(position, deck=deck)


def unbroken(plan: Plan) -> Plan:
    """The start of the plan, as far as it leaves out no move of the line."""
    return [step for n, step in enumerate(plan) if step.ahead == n]


def _cards_of(position: Position, move: Move) -> tuple[tuple[int, ...], int | None]:
    source, target, count, is_pair = move
    piles = position.piles
    if is_pair:
        return (piles[source][-1], piles[target][-1]), None
    if "s" in (source, target) and target != "f":
        return (), None
    is_built_on = target[0] in "tw" and piles[target]
    return piles[source][-count:], piles[target][-1] if is_built_on else None
