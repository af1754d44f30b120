"""Reads Microsoft's deal numbers, deals them, and finds the number that gives a deck."""

import re
import unicodedata
from array import array
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from games.dealfiles.entries import BadDealError, quoted
from games.engine import Deck
from games.engine.cards import RANKS, SUITS

NUMBERED_GAME = "freecell"
# FreeCell Pro, fc-solve and PySol extend the numbers beyond Microsoft's last one.
LAST_EXTENDED_NUMBER = 2**33 - 1
MULTIPLIER, INCREMENT = 214013, 2531011
PACK = [rank + suit for rank in RANKS for suit in SUITS]

# Microsoft has the deals -1 to -4. Before any other number, a dash that touches ms is a hyphen.
_NUMBER = re.compile(
    r"(?:ms|microsoft)(?: ?[#:] ?| - |-(?![1-4]\b)| )?([-–\u2212]?[0-9]+)", re.IGNORECASE
)
_BARE = re.compile(r"#?-?[0-9]+")
_BETWEEN = " \t\r\n,;.\"'"
_CYCLE = 2**17
_CLUES = 26
_PLACES = {card: at for at, card in enumerate(PACK)}


class _Series(NamedTuple):
    """A range of numbers. A draw is the state's bits from 16 up, plus `added`."""

    first: int
    states: int
    added: int


_SERIES = (_Series(0, 2**31, 0), _Series(2**31, 2**31, 2**15), _Series(2**32, 2**32, 1))


def split_numbers(text: str) -> list[str]:
    """Splits a text into its deal numbers, with or without `ms`. Empty if it is other text."""
    text = unicodedata.normalize("NFKC", text).strip(_BETWEEN)
    if _BARE.fullmatch(text):
        return [text]
    if not _NUMBER.match(text):
        return []
    if ".." in text or _NUMBER.sub("", text).strip(_BETWEEN):
        # `ms11,982` is a mistyped number, but `MS 2027 favourites` is a title.
        return [text] if re.match(r"ms\S", text, re.IGNORECASE) else []
    return [found[0] for found in _NUMBER.finditer(text)]


def read_number(text: str) -> int:
    if _BARE.fullmatch(text):
        raise BadDealError(
            f"{quoted(text)} could be anyone's number; for Microsoft's deal, write ms before it"
        )
    digits = found[1] if (found := _NUMBER.fullmatch(text)) else "0"
    if not digits.isdecimal():
        raise BadDealError(
            f"{quoted(text)} is a negative number, and those deals are not shuffled from their "
            f"number; write the cards, or ms{digits[1:20]} if the dash is a hyphen"
        )
    if len(digits) > 20 or not 1 <= int(digits) <= LAST_EXTENDED_NUMBER:
        raise BadDealError(
            f"{quoted(text)} is not a Microsoft number, ms1 to ms{LAST_EXTENDED_NUMBER}"
        )
    return int(digits)


def numbered_cards(number: int) -> Iterator[str]:
    """The cards of a deal, in dealing order."""
    series = next(series for series in reversed(_SERIES) if number >= series.first)
    left = PACK.copy()
    for drawn in _draws_from(_next(number) % series.states, series):
        left[drawn], left[-1] = left[-1], left[drawn]
        yield left.pop()


def number_of(deck: Deck) -> int | None:
    """The number that deals these 52 cards, or None.

    A draw from an even count of cards reveals bit 16 of the generator's state. The low 17 bits have
    a short cycle of their own, so 26 such clues determine them, and few states are left to try.
    """
    draws = draws_of(deck)
    odd = sum(draw % 2 << at for at, draw in enumerate(draws[::2]))
    for series in _SERIES:
        for low in _states_that_fit(odd ^ (2**_CLUES - 1) * (series.added % 2)):
            for high in range((draws[0] - series.added) % 52, series.states >> 16, 52):
                state = high << 16 | low % 2**16
                if all(map(int.__eq__, _draws_from(state, series), draws)):
                    seed = (state - INCREMENT) * pow(MULTIPLIER, -1, series.states) % series.states
                    return series.first + seed or None
    return None


def draws_of(cards: Deck) -> list[int]:
    """The index of each card among the cards that were left when it was drawn."""
    left, places, draws = PACK.copy(), _PLACES.copy(), []
    for card in cards:
        draws.append(at := places[card])
        left[at] = left[-1]
        places[left.pop()] = at
    return draws


def _next(state: int) -> int:
    return MULTIPLIER * state + INCREMENT


def _draws_from(state: int, series: _Series) -> Iterator[int]:
    for left in range(len(PACK), 0, -1):
        yield ((state >> 16) + series.added) % left
        state = _next(state) % series.states


def _states_that_fit(clues: int) -> Iterator[int]:
    index = _states_by_clues()
    first, end = (bisect_left(index, bound * _CYCLE) for bound in (clues, clues + 1))
    return (entry % _CYCLE for entry in index[first:end])


@cache
def _states_by_clues() -> "array[int]":
    """Every state of the short cycle, sorted, with the clues that it gives in the higher bits."""
    cycle = [0]
    for _ in range(_CYCLE + 2 * _CLUES):
        cycle.append(_next(cycle[-1]) % _CYCLE)
    clues = [0] * (len(cycle) + 2)
    for at in reversed(range(len(cycle))):
        clues[at] = (clues[at + 2] << 1 | cycle[at] >> 16) % 2**_CLUES
    return array("Q", sorted(clues[at] * _CYCLE + cycle[at] for at in range(_CYCLE)))
