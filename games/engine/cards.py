"""Cards and decks in the project's notation: `TD` is the ten of diamonds."""

from collections import Counter
from functools import lru_cache

RANKS = "A23456789TJQK"
SUITS, RED_SUITS = "CDHS", "DH"
UNKNOWN = "??"
ACE, KING = 1, 13

Deck = tuple[str, ...]

_RANK_NUMBERS = {letter: number for number, letter in enumerate(RANKS, start=ACE)}


class DeckError(ValueError):
    """The text is not a whole pack for the variant."""


def rank(card: str) -> int:
    """1 for an ace to 13 for a king."""
    return _RANK_NUMBERS[card[0]]


def suit(card: str) -> str:
    return card[1]


def is_red(card: str) -> bool:
    return card[1] in RED_SUITS


def rank_above(number: int) -> int:
    """The next rank, wrapping from king to ace."""
    return number % KING + 1


def rank_below(number: int) -> int:
    """The previous rank, wrapping from ace to king."""
    return (number - 2) % KING + 1


def parse_deck(text: str, pack: Deck) -> Deck:
    """Read a deck that holds exactly the cards of `pack`."""
    cards = text.split(maxsplit=2 * len(pack))
    if sorted(cards) == _sorted(pack):
        return tuple(cards)
    if len(cards) > 2 * len(pack):
        raise DeckError(f"the deck has far more than {len(pack)} cards")
    for place, card in enumerate(cards, start=1):
        if len(card) != 2 or card[0] not in RANKS or card[1] not in SUITS:
            raise DeckError(
                f"card {place} is {card[:12]!r}; write a rank ({RANKS}), then a suit ({SUITS})"
            )
    found, wanted = Counter(cards), Counter(pack)
    faults = [f"{len(cards)} cards, not {len(pack)}"] if len(cards) != len(pack) else []
    for label, odd in (("too many", found - wanted), ("missing", wanted - found)):
        if odd:
            faults.append(f"{label}: {' '.join(list(odd)[:8])}{' …' if len(odd) > 8 else ''}")
    raise DeckError(f"the deck is not a whole pack ({'; '.join(faults)})")


@lru_cache(maxsize=64)
def _sorted(pack: Deck) -> list[str]:
    return sorted(pack)
