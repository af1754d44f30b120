"""Microsoft's deal numbers: reads them, and finds the number that gives a deck."""

import re
import unicodedata
from array import array
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache

from games.dealfiles.entries import BadDealError, quoted
from games.engine import Deck
from games.engine.cards import RANKS, SUITS
from games.engine.numbers import LAST_NUMBER, microsoft_deck

NUMBERED_GAME = "freecell"

_NUMBER = re.compile(r"(?:ms|microsoft) ?[-#:]? ?(-?[0-9]+)", re.IGNORECASE)
_BARE = re.compile(r"#?[0-9]+")
_BETWEEN = " \t\r\n,;.\"'"
_MULTIPLIER, _INCREMENT = 214013, 2531011
_CYCLE = 2**17
_CLUES = 26
_PACK = [rank + suit for rank in RANKS for suit in SUITS]
_PLACES = {card: at for at, card in enumerate(_PACK)}


def split_numbers(text: str) -> list[str]:
    """Each number of a text that holds only numbers, with their prefix or without."""
    text = unicodedata.normalize("NFKC", text).strip(_BETWEEN)
    if _BARE.fullmatch(text):
        return [text]
    if not _NUMBER.match(text):
        return []
    if _NUMBER.sub("", text).strip(_BETWEEN):
        # `ms11,982` is a mistyped number, where `MS 2027 favourites` is a title.
        return [text] if re.match(r"ms\S", text, re.IGNORECASE) else []
    return [found[0] for found in _NUMBER.finditer(text)]


def read_number(text: str) -> int:
    if _BARE.fullmatch(text):
        raise BadDealError(
            f"{quoted(text)} could be anyone's number; for Microsoft's deal, write ms before it"
        )
    found = _NUMBER.fullmatch(text)
    if not found or len(found[1]) > 20 or not 1 <= int(found[1]) <= LAST_NUMBER:
        raise BadDealError(f"{quoted(text)} is not a Microsoft number, ms1 to ms{LAST_NUMBER}")
    return int(found[1])


def number_of(deck: Deck) -> int | None:
    """The number that deals these 52 cards, if any does.

    A draw from an even count of cards gives away bit 16 of the generator's state. The low 17 bits
    run in a short cycle of their own, so 26 such clues find them, and few states are left to try.
    """
    draws = _draws(deck)
    for low in _states_that_fit(sum(draw % 2 << at for at, draw in enumerate(draws[::2]))):
        for high in range(draws[0], 2**15, len(deck)):
            state = high << 16 | low % 2**16
            second = _next(state)
            if (second >> 16) % 51 == draws[1] and (_next(second) >> 16) % 50 == draws[2]:
                number = (state - _INCREMENT) * pow(_MULTIPLIER, -1, 2**31) & LAST_NUMBER
                if number and microsoft_deck(number) == deck:
                    return number
    return None


def _next(state: int) -> int:
    return (_MULTIPLIER * state + _INCREMENT) & LAST_NUMBER


def _draws(deck: Deck) -> list[int]:
    """Where each card lay among those left."""
    left, places, draws = _PACK.copy(), _PLACES.copy(), []
    for card in deck:
        draws.append(at := places[card])
        left[at] = left[-1]
        places[left.pop()] = at
    return draws


def _states_that_fit(clues: int) -> Iterator[int]:
    index = _states_by_clues()
    first, end = (bisect_left(index, bound * _CYCLE) for bound in (clues, clues + 1))
    return (entry % _CYCLE for entry in index[first:end])


@cache
def _states_by_clues() -> "array[int]":
    """Each state of the short cycle, in the low bits under the clues that it gives."""
    cycle = [0]
    for _ in range(_CYCLE + 2 * _CLUES):
        cycle.append(_next(cycle[-1]) % _CYCLE)
    clues = [0] * (len(cycle) + 2)
    for at in reversed(range(len(cycle))):
        clues[at] = (clues[at + 2] << 1 | cycle[at] >> 16) % 2**_CLUES
    return array("Q", sorted(clues[at] * _CYCLE + cycle[at] for at in range(_CYCLE)))
