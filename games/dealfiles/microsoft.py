"""Microsoft's deal numbers: reads them, and finds the number that gives a deck."""

import re
import unicodedata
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
    for low in _states_that_fit(bytes(draw % 2 for draw in draws[::2])):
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
    left = [rank + suit for rank in RANKS for suit in SUITS]
    draws = []
    for card in deck:
        draws.append(left.index(card))
        left[draws[-1]] = left[-1]
        left.pop()
    return draws


def _states_that_fit(clues: bytes) -> Iterator[int]:
    for states, bits in _every_other_state():
        at = -1
        while (at := bits.find(clues, at + 1)) >= 0:
            yield states[at]


@cache
def _every_other_state() -> list[tuple[list[int], bytes]]:
    cycle = [0]
    for _ in range(_CYCLE + 2 * _CLUES):
        cycle.append(_next(cycle[-1]) % _CYCLE)
    return [(half, bytes(state >> 16 for state in half)) for half in (cycle[::2], cycle[1::2])]
