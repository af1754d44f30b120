"""Says why a position is lost, and what a move did to lose it."""

from collections.abc import Sequence, Set

from games.engine import Building, Clearing, Move, Position, play_line
from games.engine.building import follows
from games.reasons.missed import missed
from games.reasons.plan import Step, steps_of
from games.reasons.reason import Reason
from games.tactics.choices import outcomes
from games.tactics.knots import Knot, find_knot
from games.tactics.refuting import Refutation, refute

# What can still be said when a reason's last card is unseen.
_WITHOUT_LAST = {
    "home_too_soon": "place_for_unseen",
    "takes_parent": "place_for_unseen",
    "takes_place": "place_for_unseen",
    "covers_place": "place_for_unseen",
    "takes_column": "column_for_unseen",
}


def of_loss(position: Position, seen: Set[int]) -> Reason | None:
    """Why the position is lost, if the seen cards prove it at a glance."""
    if knot := find_knot(position, _known(position, seen)):
        return _of_knot(position, knot)
    return None if outcomes(position) else Reason("no_move")


def of_refutation(position: Position, refutation: Refutation) -> Reason:
    """Why the position after the refutation's line is lost. It may name any card."""
    end = play_line(position, refutation.line)
    if refutation.knot:
        return _over_its_place(end, refutation.knot) or _of_knot(end, refutation.knot)
    if outcomes(end):
        return Reason("no_progress")
    cells = [pile for name, pile in end.piles.items() if name[0] == "c"]
    return Reason("cells_full" if cells and all(cells) else "no_move")


def of_mistake(
    position: Position, move: Move, win: Sequence[Move], seen: Set[int]
) -> Reason | None:
    """Why `move` loses, given that it does. `win` wins from `position`, and may be left empty.

    A proof comes first. Failing that, it tells what the move took away that `win` makes use of.
    """
    step = next(steps_of(position, [move]))
    known = _known(step.after, seen) | _known(position, seen)
    if proof := of_loss(step.after, known):
        return _as_consequence(proof, step)
    found = list(missed(step, win))
    found += [
        Reason(_WITHOUT_LAST[code], cards[:-1]) for code, cards, _ in found if code in _WITHOUT_LAST
    ]
    nameable = (each for each in found if known.issuperset(each.cards))
    return next(nameable, None) or _dead_end(step.after, known)


def _known(position: Position, seen: Set[int]) -> set[int]:
    return set(range(len(position.deck))) - (position.face_down - seen)


def _of_knot(position: Position, knot: Knot) -> Reason:
    if knot.blocked is not None:
        return Reason("knot", (knot.card, knot.blocked))
    assert isinstance(position.variant, Clearing)
    return Reason("no_partner" if position.variant.play == "pairs" else "stranded", (knot.card,))


def _over_its_place(position: Position, knot: Knot) -> Reason | None:
    """The commonest knot, in which the one card that a card can lie on is under it too."""
    variant, deck, (card, blocked, _) = position.variant, position.deck, knot
    if not isinstance(variant, Building) or blocked is None:
        return None
    pile = next(pile for pile in position.piles.values() if card in pile)
    faces = [face for face in variant.pack if follows(variant, deck[card], face)]
    places = [at for at in pile[: pile.index(card)] if [deck[at]] == faces and at != blocked]
    return Reason("knot_over_place", (card, blocked, *places)) if places else None


def _as_consequence(proof: Reason, step: Step) -> Reason:
    """Words the proof as what the move did, where that is plain to see."""
    if proof.code == "knot":
        card, blocked = proof.cards
        piles = step.before.piles
        lay_over = any(
            card in piles[name] and blocked in piles[name] for name in piles.keys() - {"s"}
        )
        return proof._replace(code="leaves_knot" if lay_over else "lands_in_knot")
    if proof.code == "no_move" and step.move.target[0] == "c" != step.move.source[0]:
        cells = (pile for name, pile in step.after.piles.items() if name[0] == "c")
        return Reason("last_cell") if all(cells) else proof
    return proof


def _dead_end(position: Position, known: Set[int]) -> Reason | None:
    refutation = refute(position)
    if refutation is None:
        return None
    # A knot that rests on unseen cards is no dead end that the player could find.
    if refutation.knot and not find_knot(play_line(position, refutation.line), known):
        return None
    return Reason("dead_end")
