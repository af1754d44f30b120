"""Finds the public number that gives a deal, however the deal was written."""

from collections.abc import Iterator
from functools import cache
from itertools import permutations, zip_longest
from typing import Any

from games.dealfiles import microsoft
from games.dealfiles.shapes import has_beak, shape_of
from games.engine import Deck, Variant

# The last number in Microsoft's own game.
_LAST_BEAK_NUMBER = 1_000_000
_KLONDIKE, _YUKON = [1, 2, 3, 4, 5, 6, 7], [1, 6, 7, 8, 9, 10, 11]


def public_number(variant: Variant, deck: Deck) -> int | None:
    """The number whose shuffle gives this layout, dealt as this site does or as PySol does."""
    if variant.copies != 1 or len(deck) != len(microsoft.PACK):
        return None
    if number := microsoft.number_of(deck):
        return number
    if order := _pysol_order(variant):
        return microsoft.number_of(tuple(deck[at] for at in order))
    return _beak_number(deck) if has_beak(variant) else None


@cache
def _pysol_order(variant: Variant) -> list[int]:
    """The places of our deck in the order that PySol deals to them. Empty if it is the same."""
    shape = shape_of(variant)
    heights = list(map(len, shape.columns))
    if heights == _KLONDIKE:
        turns = [range(6, row, -1) for row in range(6)] + [range(6, -1, -1)]
    elif heights == _YUKON:
        turns = [range(row, 7) for row in range(1, 7)] + [range(1, 7)] * 4 + [range(7)]
    else:
        return []
    columns = list(map(iter, shape.columns))
    return [next(columns[column]) for turn in turns for column in turn] + list(shape.stock)


def _beak_number(deck: Deck) -> int | None:
    """Finds a Penguin deal's number by its first cards, as the order of the rest is partly lost."""
    beak, *others = deck
    same_rank = [card for card in others if card[0] == beak[0]]
    dealt = [card for card in others if card[0] != beak[0]]
    keys, numbers = _numbers_by_first_draws()
    for start in _starts(dealt, same_rank):
        first, second, third, fourth = microsoft.draws_of((beak, *start))
        key = ((first * 52 + second) * 52 + third) * 52 + fourth
        for number in numbers[slice(*keys.searchsorted([key, key + 1]))].tolist():
            shuffled = (card for card in microsoft.numbered_cards(number) if card not in same_rank)
            if all(ours == theirs for ours, theirs in zip_longest((beak, *dealt), shuffled)):
                return int(number)
    return None


def _starts(dealt: list[str], same_rank: list[str]) -> Iterator[tuple[str, ...]]:
    """The possible three cards after the beak. A layout hides when cards of its rank were dealt."""
    for start in permutations(dealt[:3] + same_rank, 3):
        in_columns = [card for card in start if card not in same_rank]
        if in_columns == dealt[: len(in_columns)]:
            yield start


@cache
def _numbers_by_first_draws() -> tuple[Any, Any]:
    import numpy as np  # here, since most processes never need it and it is slow to load

    states = np.arange(1, _LAST_BEAK_NUMBER + 1, dtype=np.int64)
    keys = np.zeros_like(states)
    for left in (52, 51, 50, 49):
        states = (microsoft.MULTIPLIER * states + microsoft.INCREMENT) % 2**31
        keys = keys * 52 + (states >> 16) % left
    order = keys.argsort()
    return keys[order], order + 1
