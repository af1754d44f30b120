"""Lays out a small position. The cards that it does not name have left the game."""

from collections.abc import Collection, Mapping, Sequence
from itertools import product

from games.engine import Building, Position, Variant, stock
from games.engine.cards import RANKS
from games.engine.position import Layout


class UnfitError(ValueError):
    """The variant's rules have no room for this position or task."""


def lay(
    variant: Variant,
    piles: Mapping[str, Sequence[str]],
    *,
    beak: str = "",
    face_down: Collection[tuple[str, int]] = (),
) -> Position:
    """`face_down` has piles and places in them. The stock is face down without being named."""
    deck = list(variant.pack)
    if beak:
        deck.insert(0, deck.pop(deck.index(beak)))
    left = list(range(len(deck)))

    def take(card: str) -> int:
        for at in left:
            if deck[at] == card:
                left.remove(at)
                return at
        raise UnfitError(f"the pack has too few of {card}")

    laid: dict[str, tuple[int, ...]] = dict.fromkeys(variant.piles, ())
    for name, cards in piles.items():
        if name not in laid:
            raise UnfitError(f"there is no pile {name}")
        laid[name] = tuple(map(take, cards))
    if isinstance(variant, Building):
        order = ranks_upward(beak)
        for copy, suit in product(range(variant.copies), variant.suits):
            faces = {deck[at] for at in left}
            ranks = [letter for letter in order if letter + suit in faces]
            is_whole = variant.foundations == "sequences"
            if "".join(ranks) != order[: len(order) if is_whole and ranks else len(ranks)]:
                raise UnfitError(f"the foundations cannot hold the rest of suit {suit}")
            home = [take(letter + suit) for letter in ranks]
            if is_whole:
                laid["f"] += tuple(reversed(home))
            else:
                laid[variant.homes[suit][copy]] = tuple(home)
    else:
        gone = "f" if variant.play == "pairs" else "w"
        laid[gone] = (*left, *laid[gone])
    hidden = frozenset({*laid.get("s", ()), *(laid[name][place] for name, place in face_down)})
    return stock.show_top(Layout(variant, tuple(deck), laid, hidden))


def ranks_upward(beak: str = "") -> str:
    """The ranks in the order in which a foundation takes them."""
    start = RANKS.index(beak[0]) if beak else 0
    return RANKS[start:] + RANKS[:start]
