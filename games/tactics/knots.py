"""Finds a knot: a few cards that block each other for good, so that the game is lost."""

from collections.abc import Iterator, Set
from typing import NamedTuple, cast

from games.engine import Clearing, Position
from games.engine.building import BuildingPosition
from games.engine.cards import KING, UNKNOWN, rank
from games.engine.clearing import ClearingPosition
from games.tactics.blocking import Blocking

# A person can follow a proof that rests on this many cards.
MOST_CARDS = 6


class Knot(NamedTuple):
    """`card` has nowhere to go, and `blocked`, under it, would have to come out first.

    In a clearing game `card` has no partner or neighbour left, and `blocked` is None. `cards` are
    all that the proof rests on.
    """

    card: int
    blocked: int | None
    cards: frozenset[int]


def find_knot(position: Position, known: Set[int] | None = None) -> Knot | None:
    """A small knot that holds whatever the cards outside `known` are. By default all are known."""
    places = range(len(position.deck)) if known is None else known
    faces = {at for at in places if position.deck[at] != UNKNOWN}
    if isinstance(position.variant, Clearing):
        return _stranded_card(cast(ClearingPosition, position), faces)
    if position.variant.foundations == "sequences":
        return None
    return _blocked_cards(Blocking(cast(BuildingPosition, position), faces))


def _blocked_cards(blocking: Blocking) -> Knot | None:
    cards = blocking.stuck(blocking.cards).never_home
    if not cards:
        return None
    # Lets go of whole piles and then of single cards, for as long as something stays stuck.
    piles = [cards.intersection(pile) for pile in blocking.position.piles.values()]
    singles = [{at} for at in sorted(cards, key=blocking.level.__getitem__, reverse=True)]
    for part in (*sorted(piles, key=len, reverse=True), *singles):
        if part & cards:
            cards = blocking.stuck(cards - part).never_home or cards
    if len(cards) > MOST_CARDS:
        return None

    stuck = blocking.stuck(cards)

    def merit(pair: tuple[int, int]) -> tuple[bool, bool, int]:
        card, under = pair
        # A card that is only held down by another may well have a place, in plain sight.
        return (
            blocking.can_be_lifted(card, stuck),
            blocking.must_precede(under, card),
            blocking.height[under] - blocking.height[card],
        )

    fixed = sorted(stuck.never_off)
    pairs = [(at, under) for at in fixed for under in blocking.below(at) if under in cards]
    return Knot(*max(pairs, key=merit), frozenset(cards)) if pairs else None


def _stranded_card(position: ClearingPosition, known: Set[int]) -> Knot | None:
    variant, deck, piles = position.variant, position.deck, position.piles
    on_table = {at for name in variant.tableau for at in piles[name]}
    can_return = variant.play == "pairs" or (variant.stock and variant.stock.passes != 1)
    waste = piles.get("w", ())
    in_play = on_table.union(piles.get("s", ()), waste if can_return else waste[-1:])
    for at in sorted(on_table & known):
        ranks = _partner_ranks(variant, rank(deck[at]))
        partners = {other for other in known if rank(deck[other]) in ranks}
        is_all_known = len(partners) == len(ranks) * len(variant.suits) * variant.copies
        left = partners & in_play
        may_be_stranded = ranks and is_all_known and len(left) < MOST_CARDS and left <= on_table
        if may_be_stranded and left <= _out_of_reach(position, at):
            return Knot(at, None, frozenset(left | {at}))
    return None


def _partner_ranks(variant: Clearing, number: int) -> set[int]:
    if variant.play == "pairs":
        return {KING - number} - {0}
    near = {number - 1, number + 1}
    return {(each - 1) % KING + 1 for each in near} if variant.wrap else near - {0, KING + 1}


def _out_of_reach(position: ClearingPosition, at: int) -> set[int]:
    """The cards that cannot help this one off: those under it and, for a pair, those over it."""
    cards = set(_under(position, at))
    if position.variant.play == "pairs":
        on_table = (other for name in position.variant.tableau for other in position.piles[name])
        cards.update(other for other in on_table if at in _under(position, other))
    return cards


def _under(position: ClearingPosition, at: int) -> Iterator[int]:
    variant, piles = position.variant, position.piles
    own = next(name for name in variant.tableau if at in piles[name])
    yield from piles[own][: piles[own].index(at)]
    covering = {own}
    for name in reversed(variant.tableau):
        if covering.intersection(variant.covers[name]):
            covering.add(name)
            yield from piles[name]
