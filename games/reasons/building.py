"""Why a card is moved in a building game: the soonest gain in the plan that the move prepares."""

from collections.abc import Iterator
from typing import cast

from games.engine import Building, Position, refusal
from games.engine.building import BuildingPosition, follows
from games.engine.cards import KING, UNKNOWN, suit
from games.engine.moves import DEAL_ROW
from games.engine.safety import is_safe
from games.reasons.digging import dug_out
from games.reasons.plan import Plan, Step
from games.reasons.reason import Reason

# A gain counts by how many moves away it is. These are the distances of those that come at once,
# but say less than a gain that is about to follow.
_SAFE, _JOINED, _CELL_FREED = 1.5, 3.5, 6.5

Gain = tuple[float, Reason]


def why(plan: Plan) -> Reason:
    gains = [*_at_once(plan[0]), *dug_out(plan), *_room_made(plan), *_followed(plan)]
    return min(gains, key=lambda gain: gain[0])[1] if gains else _plain(plan[0])


def _at_once(first: Step) -> Iterator[Gain]:
    move, _, (card, *_), onto, before, after = first
    variant = cast(Building, before.variant)
    if collected := _collected(first):
        yield -1, Reason("completes", collected[:1])
    if is_safe(before, move):
        yield _SAFE, Reason("safe", (card,))
    if move.source[0] == "c" and move.target[0] != "c":
        yield _CELL_FREED, Reason("frees_cell")
    if variant.lift == "suit_sequence" and onto is not None:
        deck, left = before.deck, after.piles[move.source][-1:]
        was_joined = any(
            not before.is_hidden(at) and follows(variant, deck[card], deck[at], "suit")
            for at in left
        )
        if suit(deck[card]) == suit(deck[onto]) and not was_joined:
            yield _JOINED, Reason("joins", (card, onto))


def _room_made(plan: Plan) -> Iterator[Gain]:
    """What the plan does with the cell or the column that the move empties or starts to empty."""
    first, source = plan[0], plan[0].move.source
    if source[0] == "c" and first.move.target[0] != "c":
        for n, step in enumerate(plan[1:], start=1):
            if _needs_every_cell(step):
                code = "frees_cell_for" if step.move.target[0] == "c" else "makes_room"
                yield n, step.reason(code, step.cards[0])
                return
    if source[0] != "t" or (first.move.target[0] == "t" and first.onto is None and _empties(first)):
        return
    for n, step in enumerate(plan[1:], start=1):
        if step.move == DEAL_ROW:
            break
        if step.move.target == source:
            if step.onto is None and step.cards[0] not in first.cards:
                code = "empties_for" if _empties(first) else "clears_for"
                yield n, step.reason(code, step.cards[0])
            break
    if _empties(first):
        yield _CELL_FREED, Reason("empties")


def _followed(plan: Plan) -> Iterator[Gain]:
    """The card that the plan next puts on the moved ones, and a sequence that they complete."""
    first = plan[0]
    move, card, end = first.move, first.cards[0], first.cards[-1]
    for n, step in enumerate(plan[1:], start=1):
        if card in (collected := _collected(step)):
            yield n + 0.5, step.reason("builds_suit", collected[0])
        if step.move == DEAL_ROW:
            if n == 1 and refusal(first.before, DEAL_ROW):
                yield 0, step.reason("allows_deal")
            return
        if move.target == "f":
            pile = first.after.pile_of(card)
            if step.after.piles[pile][-2:-1] == (card,):
                yield n + 0.25, step.reason("lets_follow", step.cards[0])
                return
        elif step.onto == end:
            if move.source[0] == "t":
                # The card could be built on where it was, so this is seldom the main point.
                yield n + _CELL_FREED, step.reason("gathers", end, step.cards[0])
            else:
                yield n, step.reason("brings_for", end, step.cards[0])
            return
        elif end in step.cards:
            return


def _plain(first: Step) -> Reason:
    """What the move itself does, when no gain can be foreseen."""
    move, _, (card, *_), onto, before, after = first
    if move.source == "w":
        rules = before.variant.stock
        is_last_chance = rules and rules.passes == before.redeals + 1 and before.piles["s"]
        if is_last_chance:
            return Reason("saves", (card,))
        if move.target[0] == "t":
            return Reason("brings_ready" if _is_awaited(after, card) else "from_waste", (card,))
    left = after.piles[move.source][-1:] if move.source[0] == "t" else ()
    if left and _is_awaited(after, left[0]):
        return Reason("readies", left)
    if move.target == "f":
        return Reason("goes_home", (card,))
    if left:
        return Reason("uncovers", left)
    return Reason("builds", (card, onto)) if onto is not None else Reason("on_the_way")


def _is_awaited(position: Position, parent: int) -> bool:
    """Whether a card that fits on this one is still unseen."""
    variant, deck = cast(BuildingPosition, position).variant, position.deck
    fitting = {card for card in variant.pack if follows(variant, card, deck[parent])}
    return UNKNOWN in deck and any(deck.count(card) < variant.copies for card in fitting)


def _needs_every_cell(step: Step) -> bool:
    """Whether the step would be illegal with one free cell fewer."""
    before, move = step.before, step.move
    free = [name for name, pile in before.piles.items() if name[0] == "c" and not pile]
    if move.target[0] == "c":
        return len(free) == 1 and move.source[0] != "c"
    return bool(free and move.cards > 1 and refusal(before.with_piles({free[0]: (0,)}), move))


def _empties(step: Step) -> bool:
    return not step.after.piles[step.move.source]


def _collected(step: Step) -> tuple[int, ...]:
    """The sequence that the step completes, from its king."""
    before, after = step.before.piles.get("f", ()), step.after.piles.get("f", ())
    return after[len(before) :][:KING]
