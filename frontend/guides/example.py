"""Deals the example that a guide draws and counts cards from."""

import random
from functools import cache

from games.engine import Position, Variant, deal


@cache
def example_deal(variant: Variant) -> Position:
    """A fixed deal. The engine deals it, so that the guide cannot differ from the real table."""
    deck = random.Random(variant.slug).sample(variant.pack, len(variant.pack))
    return deal(variant, tuple(deck))


def tableau_sizes(variant: Variant) -> list[int]:
    return [len(example_deal(variant).piles[name]) for name in variant.tableau]


def face_down_count(variant: Variant) -> int:
    """How many cards of the tableau start face down."""
    position = example_deal(variant)
    return sum(at in position.face_down for name in variant.tableau for at in position.piles[name])


def stock_size(variant: Variant) -> int:
    return len(example_deal(variant).piles.get("s", ()))
