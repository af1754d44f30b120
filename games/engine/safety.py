"""Finds foundation moves that can never lose the game. The browser plays them automatically."""

from typing import cast

from games.engine.building import BuildingPosition, base_rank
from games.engine.cards import KING, is_red, rank, suit
from games.engine.moves import Move
from games.engine.position import Position
from games.engine.variant import Building


def is_safe(position: Position, move: Move) -> bool:
    """Whether a legal move goes to a foundation and can never lose the game."""
    variant = position.variant
    if not isinstance(variant, Building) or move.target != "f":
        return False
    # Taking a card from a waste that is turned in threes changes which cards come up next pass.
    if move.source == "w" and variant.stock and variant.stock.draw > 1:
        return False
    card = position.deck[position.piles[move.source][-1]]
    return _is_unneeded(cast(BuildingPosition, position), card)


def _is_unneeded(position: BuildingPosition, card: str) -> bool:
    """Whether no card could still need to lie on this one."""
    variant = position.variant
    level = (rank(card) - base_rank(position)) % KING
    # Where columns wrap, the last rank may need the first to lie on.
    if level == 0:
        return not variant.wrap

    def is_far_enough(other: str) -> bool:
        home = min(len(position.piles[name]) for name in variant.homes[other])
        # With several packs, the card's twin may need the same place on the foundation.
        if other == suit(card):
            return home >= level
        if variant.build == "suit":
            return True
        if variant.build == "any" or is_red(card[0] + other) != is_red(card):
            return home >= level
        return not variant.take_back or home >= level - 2

    return all(map(is_far_enough, variant.suits))
