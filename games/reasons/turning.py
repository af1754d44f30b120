"""Why a winning line goes to the stock: for a card that is known to come, or for want of better."""

from typing import cast

from games.engine import Building, Clearing, Move, Position, refusal
from games.engine.building import BuildingPosition, follows
from games.reasons.plan import Plan, Step, steps_of, unbroken
from games.reasons.reason import Reason
from games.tactics.blocking import Blocking
from games.tactics.choices import choices
from games.tactics.knots import find_knot

# Looking for a knot takes a millisecond or so for each move.
_MOST_TRAPS = 6


def why(plan: Plan) -> Reason:
    position = plan[0].before
    if fetched := _fetched(plan):
        return fetched
    moves = (choice.moves[0] for choice in choices(position))
    steps = (next(steps_of(position, [move])) for move in moves if move.source[0] != "f")
    others = [step for step in steps if not step.is_stock]
    if not others:
        return _nothing_else(position)
    # The most tempting first: a card for the foundation, then the one on the waste.
    others.sort(key=lambda step: (step.move.target != "f", step.move.source != "w"))
    for step in others[:_MOST_TRAPS]:
        if knot := find_knot(step.after):
            if knot.card == step.cards[0]:
                return Reason("avoids_own_knot", (knot.card,))
            return Reason("avoids_knot", (step.cards[0], knot.card))
    if gainful := [step for step in others if _is_gainful(step)]:
        return _waiting(gainful[0])
    on_table = (at for name in position.variant.tableau for at in position.piles[name])
    if not position.face_down.isdisjoint(on_table):
        return Reason("no_gain_face_down")
    return _place_in_stock(position) or Reason("no_gain")


def _fetched(plan: Plan) -> Reason | None:
    """The card that the line plays when it has done turning, if the player has seen it."""
    step = next((step for step in unbroken(plan) if not step.is_stock), None)
    if step is None:
        return None
    now, stock = plan[0].before.piles, (*step.before.piles["s"], *step.before.piles.get("w", ()))
    at_hand = now.get("w", ())[-1:] + tuple(set(now["s"]) - plan[0].before.face_down)
    if step.move.target == "w" and step.onto is not None and step.onto not in at_hand:
        return step.reason("fetches_start", step.onto, step.cards[0])
    card = next((at for at in step.cards if at in stock and at not in at_hand), None)
    if card is None:
        return None
    if step.move.is_pair:
        return step.reason("fetches_pair", card, *(at for at in step.cards if at != card))
    if step.move.target == "f":
        is_building = isinstance(step.before.variant, Building)
        return step.reason("fetches_needed" if is_building else "fetches_king", card)
    if step.onto is not None:
        return step.reason("fetches_to_build", card, step.onto)
    return step.reason("fetches_to_column", card) if step.move.target[0] == "t" else None


def _place_in_stock(position: Position) -> Reason | None:
    """A card that blocks one of its suit, and that fits only on cards not yet out of the stock."""
    variant, deck = position.variant, position.deck
    if not isinstance(variant, Building) or variant.foundations == "sequences":
        return None
    out = set(range(len(deck))).difference(position.piles["s"])
    if not position.face_down.isdisjoint(out):
        return None
    blocking, faces = Blocking(cast(BuildingPosition, position), out), {deck[at] for at in out}

    def is_waiting(at: int) -> bool:
        places = {face for face in variant.pack if follows(variant, deck[at], face)}
        return bool(places) and places.isdisjoint(faces)

    in_columns = (at for name in variant.tableau for at in position.piles[name])
    pairs = [
        (at, under)
        for at in filter(is_waiting, in_columns)
        for under in blocking.below(at)
        if blocking.must_precede(under, at)
    ]
    soonest = min(pairs, key=lambda pair: blocking.level[pair[1]], default=None)
    return Reason("place_in_stock", soonest) if soonest else None


def _nothing_else(position: Position) -> Reason:
    variant = position.variant
    if isinstance(variant, Clearing) and variant.play == "pairs":
        return Reason("no_pair")
    if isinstance(variant, Clearing) and position.piles["w"]:
        return Reason("no_neighbour", position.piles["w"][-1:])
    return Reason("nothing_else")


def _is_gainful(step: Step) -> bool:
    """False for a move from column to column or cell that brings nothing at once."""
    move, after = step.move, step.after
    if isinstance(after.variant, Clearing) or move.target == "f" or move.source[0] != "t":
        return True
    is_freed = not refusal(after, Move(move.source, "f"))
    is_collected = after.piles.get("f") != step.before.piles.get("f")
    return is_freed or is_collected or after.face_down != step.before.face_down


def _waiting(step: Step) -> Reason:
    if step.move.is_pair:
        return Reason("pair_waits", step.cards)
    if step.move.target == "w":
        return Reason("keeps", step.cards)
    return Reason("passes_by" if step.move.source in ("s", "w") else "waits", step.cards[:1])
