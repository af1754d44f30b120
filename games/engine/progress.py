"""Measures how far a game has come, as one number that reveals no face-down card."""

from functools import lru_cache
from itertools import pairwise

from games.engine.building import base_rank, follows
from games.engine.cards import Deck, rank, rank_below, suit
from games.engine.dealing import deal
from games.engine.legality import is_won
from games.engine.position import Layout, Position
from games.engine.variant import Building, Variant

# In many games most cards go home only at the end, so the work before that counts too.
_HOME, _IN_ORDER, _OFF_SUIT, _FACE_UP = 6, 5, 3, 1


def progress(position: Position) -> int:
    """0 at the deal, and 100 when won and only then. It depends on face-up cards alone."""
    if is_won(position):
        return 100
    dealt = _opening_shortfall(position.variant, position.deck)
    return max(0, 100 * (dealt - _shortfall(position)) // dealt)


@lru_cache(maxsize=256)
def _opening_shortfall(variant: Variant, deck: Deck) -> int:
    return _shortfall(deal(variant, deck))


def _shortfall(position: Position) -> int:
    """The points that are still to be earned."""
    variant, piles = position.variant, position.piles
    if not isinstance(variant, Building):
        return sum(len(piles[name]) for name in variant.tableau)
    building = Layout(variant, position.deck, piles, position.face_down)
    earned = _HOME * sum(len(piles[name]) for name in variant.foundation_piles)
    earned += _FACE_UP * sum(len(piles[name]) for name in variant.cell_piles)
    for name in variant.tableau:
        shown = [position.deck[at] for at in piles[name] if at not in position.face_down]
        earned += sum(_points(variant, card, parent) for parent, card in pairwise(shown))
        if shown:
            is_footing = len(shown) == len(piles[name]) and _is_last_rank(building, shown[0])
            earned += _IN_ORDER if is_footing else _FACE_UP
    return _HOME * len(position.deck) - earned


def _is_last_rank(position: Layout[Building], card: str) -> bool:
    return rank(card) == rank_below(base_rank(position))


def _points(variant: Building, card: str, parent: str) -> int:
    if not follows(variant, card, parent):
        return _FACE_UP
    return _OFF_SUIT if variant.build == "any" and suit(card) != suit(parent) else _IN_ORDER
