"""Sets of cards as bits of one word: sixteen bits to a suit, the ace lowest.

Twins lie 32 bits apart, so a set of kinds is the lower half of a word.
"""

from games.engine.cards import RANKS
from games.solver.jit import helper

SUIT_ORDER = "CDSH"
NUMBERS = {
    rank + suit: 16 * lane + height
    for lane, suit in enumerate(SUIT_ORDER)
    for height, rank in enumerate(RANKS)
}
TWIN = 32
ACES = 0x0001_0001_0001_0001
KINGS = ACES << 12
PACK = ACES * 0x1FFF


@helper
def either_twin(cards: int) -> int:
    """The kinds with at least one card in the set."""
    return (cards | cards >> TWIN) & 0xFFFF_FFFF


@helper
def both_twins(cards: int) -> int:
    """The kinds with two cards in the set."""
    return cards & cards >> TWIN


@helper
def cards_of(kinds: int) -> int:
    return kinds | kinds << TWIN


@helper
def parent_kinds(kinds: int) -> int:
    """One rank up, in the other colour."""
    return (kinds >> 15 | kinds << 17) & 0x1FFE_1FFE


@helper
def child_kinds(kinds: int) -> int:
    """One rank down, in the other colour."""
    return (kinds >> 17 | kinds << 15) & 0x0FFF_0FFF


@helper
def next_home(home: int) -> int:
    """The card that each foundation takes next."""
    return (home + ACES) & PACK


@helper
def bare_kinds(hosts: int, placed: int) -> int:
    """The kinds with more cards to build on than cards built on them."""
    one_taken, two_taken = parent_kinds(either_twin(placed)), parent_kinds(both_twins(placed))
    return either_twin(hosts) & ~one_taken | both_twins(hosts) & ~two_taken
