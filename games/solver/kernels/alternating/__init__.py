"""The search that Klondike and Yukon share: one pack, built down in alternate colours.

Two cards of one rank and colour are *twins*, and make a *kind*. A card that lies on one twin can
cross to the other whenever that one is bare, so this search does not record which of them it lies
on. A position is then just the cards that have not moved yet, the cards that are home, and the size
of the waste. That loses nothing in Klondike. In Yukon it also lets a group land on one of its own
cards, so there a loss is a real loss, but a win has yet to be played out.
"""

from games.engine import Building, Variant
from games.engine.cards import SUITS


def builds_alternately(variant: Variant) -> bool:
    """Whether the rules are those that both games have in common."""
    return (
        isinstance(variant, Building)
        and (variant.build, variant.empty_column) == ("alternate", "last_rank")
        and (variant.foundations, variant.cells, variant.wrap) == ("ace", 0, False)
        and (len(variant.suits), variant.copies) == (len(SUITS), 1)
    )
