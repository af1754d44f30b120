"""Finds what a plan gains from the cards that its first move starts to uncover."""

from collections.abc import Iterator

from games.engine import Move, Position, refusal
from games.engine.cards import UNKNOWN
from games.reasons.plan import Plan, Step
from games.reasons.reason import Reason

# A card that only moves on to another column is a lesser gain, and counts as this much further off.
_MOVES_ON = 2.25


def dug_out(plan: Plan) -> Iterator[tuple[float, Reason]]:
    """Each gain, with the number of moves to it."""
    first = plan[0]
    if first.move.source[0] in "tw":
        pile = first.before.piles[first.move.source][: -len(first.cards)]
        for card in reversed(pile):
            yield from _gains_of(card, plan, is_freed=card == pile[-1])


def _gains_of(card: int, plan: Plan, is_freed: bool) -> Iterator[tuple[float, Reason]]:
    first, pile = plan[0], plan[0].move.source
    verb = "frees" if is_freed else "digs"
    for n, step in enumerate(plan):
        if card in step.before.face_down - step.after.face_down and pile[0] == "t":
            if n == 0:
                yield 0, Reason("turns_up")
            else:
                yield n + 0.5, step.reason("digs_face_down", _first_face_up(first.after, pile))
        if n == 0:
            continue
        if step.onto == card and step.move.target[0] == "t":
            if step.cards[0] != first.cards[0]:
                yield n, step.reason(f"{verb}_place", card, step.cards[0])
            return
        if step.cards[:1] == (card,) and step.move.target == "f":
            yield n, _for_foundation(verb, card, first.after, step)
            return
        if step.cards[:1] == (card,) and _was_held_down(card, first):
            if step.onto is not None:
                yield n + _MOVES_ON, step.reason(f"{verb}_to_build", card, step.onto)
            elif step.move.target[0] == "t":
                yield n + _MOVES_ON, step.reason(f"{verb}_to_column", card)
        if card in step.cards:
            pile = step.move.target
        # Once more cards come on top of it, the move is no longer what uncovers it.
        if pile[0] == "c" or card not in step.after.piles.get(pile, ()):
            return
        if step.after.deck[card] == UNKNOWN and card not in step.after.face_down:
            return
        if card not in step.cards and len(step.after.piles[pile]) > len(step.before.piles[pile]):
            return


def _for_foundation(verb: str, card: int, now: Position, step: Step) -> Reason:
    pile = step.after.pile_of(card)
    home = step.before.piles[pile]
    if len(home) <= len(now.piles[pile]):
        return step.reason(f"{verb}_needed", card)
    return step.reason(f"{verb}_home", card, home[-1])


def _was_held_down(card: int, first: Step) -> bool:
    source = first.move.source
    pile = first.before.piles[source]
    # Cards that can be lifted together are refused here only for being more than one.
    fault = refusal(first.before, Move(source, "f", len(pile) - pile.index(card)))
    return source == "w" or fault != "one_card"


def _first_face_up(position: Position, pile: str) -> int:
    return next(at for at in position.piles[pile] if at not in position.face_down)
