"""Why a card is taken in a clearing game: the chain that it starts, or the card that it frees."""

from collections.abc import Iterator
from itertools import takewhile
from typing import cast

from games.engine import Clearing, Position, legal_moves
from games.engine.cards import UNKNOWN
from games.reasons.plan import Plan, Step, unbroken
from games.reasons.reason import Reason


def why(plan: Plan) -> Reason:
    first = plan[0]
    is_chain = cast(Clearing, first.before.variant).play == "neighbours"
    return next(_chains(plan) if is_chain else _pairs(plan), None) or _plain(first)


def _chains(plan: Plan) -> Iterator[Reason]:
    chain = list(takewhile(lambda step: not step.is_stock, unbroken(plan)))[1:]
    cards = [step.cards[0] for step in chain]
    if cards and not _is_free(plan[0].before, cards[0]):
        yield chain[0].reason("frees_next", cards[0])
    if len(cards) > 1:
        yield chain[0].reason("leads_on_twice", *cards[:2])
    if cards:
        yield chain[0].reason("leads_on", cards[0])
    yield from _later_chains(plan[0])


def _later_chains(first: Step) -> Iterator[Reason]:
    """A card that the move frees, and one that could be played on it."""
    after = first.after
    for name in after.variant.tableau:
        for card in set(after.piles[name][-1:]).intersection(_under(first)):
            if _is_free(after, card) and not after.is_hidden(card):
                played = after.transfer(name, "w")
                for move in legal_moves(played):
                    if move.source[0] == "t":
                        yield Reason("frees_chain", (card, played.piles[move.source][-1]))


def _pairs(plan: Plan) -> Iterator[Reason]:
    first = plan[0]
    under = _under(first)
    for step in plan[1:]:
        for card in (at for at in step.cards if at in under):
            verb = "frees" if _is_free(first.after, card) else "digs"
            partner = [at for at in step.cards if at != card]
            yield step.reason(f"{verb}_pair" if partner else f"{verb}_king", card, *partner)


def _plain(first: Step) -> Reason:
    """What the move itself does, when no gain can be foreseen."""
    before, after = first.before, first.after
    on_table = {at for name in before.variant.tableau for at in before.piles[name]}
    under = [at for at in _under(first) if at in on_table]
    if (before.face_down - after.face_down) & on_table:
        return Reason("turns_up")
    if freed := [at for at in under if _is_free(after, at)]:
        return Reason("uncovers_for_later", (freed[0],))
    if first.move.target == "f":
        return Reason("king", first.cards)
    if under and before.deck[under[0]] == UNKNOWN:
        return Reason("loosens_face_down")
    if under:
        return Reason("loosens", (under[0],))
    if on_table.isdisjoint(first.cards):
        return Reason("thins_stock")
    return Reason("clears_place", (next(at for at in first.cards if at in on_table),))


def _under(step: Step) -> list[int]:
    """The cards that the taken ones lay directly on."""
    variant, move = cast(Clearing, step.before.variant), step.move
    taken = {move.source, move.target} if move.is_pair else {move.source}
    piles = [name for name in step.after.piles if name in taken]
    piles += [name for name, covers in variant.covers.items() if taken.intersection(covers)]
    return [at for name in piles for at in step.after.piles[name][-1:]]


def _is_free(position: Position, card: int) -> bool:
    piles, covers = position.piles, cast(Clearing, position.variant).covers
    return any(
        pile[-1:] == (card,) and not any(piles[cover] for cover in covers.get(name, ()))
        for name, pile in piles.items()
    )
