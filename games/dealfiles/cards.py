"""Reads cards as people type them: `10h`, `T♥`, `♥10`, `<TH>` face down, `+TH` face up."""

import re
import unicodedata
from collections import Counter

from games.dealfiles.entries import BadDealError, quoted
from games.engine import Deck, Variant
from games.engine.cards import RANKS, SUITS

# Splits a text into cards, and what is between them.
IN_TEXT = re.compile(r"([<+]?(?:10|[2-9ATJQK])[CDHS]>?)", re.IGNORECASE)

_SYMBOLS = dict(zip("♣♧♦♢◆♥♡❤♠♤", "CCDDDHHHSS", strict=True))
# Emoji selectors and spaces of no width come along when cards are copied from a page.
_UNSEEN = dict.fromkeys("\ufe0e\ufe0f\u200b\u200c\u200d\u200e\u200f\u2060\xad")
# Unicode's pictures of cards have a knight between the jack and the queen.
_PICTURES = {
    chr(0x1F0A1 + 16 * row + column): f" {rank}{suit} "
    for row, suit in enumerate("SHDC")
    for column, rank in enumerate("A23456789TJ QK")
    if rank in RANKS
}
_PLAIN = str.maketrans({**_SYMBOLS, **_UNSEEN, **_PICTURES})
_LONE_SYMBOL = re.compile(rf"(?<=\w) (?=[{''.join(_SYMBOLS)}](?!\w))")
_WORD = re.compile(r"[^\s,;|.\"'`“”\u2018’\[\]()]+")
_RUN_TOGETHER = re.compile(rf"\+?(?:10|[{RANKS}])[{SUITS}]")
_SPELLINGS = {
    spelling: rank + suit
    for rank in RANKS
    for suit in SUITS
    for written in {rank, rank.replace("T", "10")}
    for spelling in (written + suit, suit + written)
}
_SPELLINGS |= {
    marked: card
    for spelling, card in _SPELLINGS.items()
    for marked in (f"<{spelling}>", f"+{spelling}")
}
_SPELT = frozenset(_SPELLINGS)
_FEW = 4
_DASHES = {"-", "–", "--", "---", "/"}


def plain(text: str) -> str:
    """The text with letters in place of suit symbols and card pictures."""
    if text.isascii():
        return text
    return _LONE_SYMBOL.sub("", unicodedata.normalize("NFKC", text)).translate(_PLAIN)


def words_of(text: str) -> list[str]:
    """Splits a text into upper-case words, one for each card."""
    if _SPELT.issuperset(words := text.split()):
        return words
    words = _WORD.findall(plain(text).upper())
    if _SPELT.issuperset(words):
        return words
    return [part for word in words if word not in _DASHES for part in _parted(word)]


def _parted(word: str) -> list[str]:
    parts = _RUN_TOGETHER.findall(word)
    return parts if "".join(parts) == word.replace("-", "").replace("/", "") != "" else [word]


def is_card(word: str) -> bool:
    return word in _SPELLINGS


def are_cards(words: list[str]) -> bool:
    return _SPELT.issuperset(words)


def is_face_down(word: str) -> bool:
    return word.startswith("<")


def cards_of(words: list[str], line: int | None = None) -> Deck:
    if are_cards(words):
        return tuple(map(_SPELLINGS.__getitem__, words))
    before, word = next((at, word) for at, word in enumerate(words) if not is_card(word))
    if before in (52, 104):
        raise BadDealError(
            f"{quoted(word)} follows the last card; for a date or a note, "
            "write a header such as game,deck,date,note above the deals",
            line,
        )
    advice = "write a rank and a suit, as in 10H or TH"
    if "?" in word:
        advice = "every card must be known, and suit symbols need a file saved as UTF-8"
    raise BadDealError(f"card {before + 1} is {quoted(word)}; {advice}", line)


def check_pack(cards: Deck, variant: Variant) -> None:
    """Raises `BadDealError`, naming the wrong cards, unless these are the variant's pack."""
    if len(cards) == len(variant.pack) and len(set(cards).intersection(variant.pack)) == len(cards):
        return
    found, wanted = Counter(cards), Counter(variant.pack)
    if found.items() == wanted.items():
        return
    extra = found - wanted
    odd = {
        "repeated": [card for card in extra if card in wanted],
        f"not used in {variant.name}": [card for card in extra if card not in wanted],
        "missing": list(wanted - found),
    }
    faults = [f"{label}: {_some(listed)}" for label, listed in odd.items() if listed]
    if len(cards) != len(variant.pack):
        faults.insert(0, f"{len(cards)} card{'s' * (len(cards) != 1)}, not {len(variant.pack)}")
    advice = "; write a deck on one line, and a stock after Talon:"
    is_a_part = len(cards) < len(variant.pack) - _FEW
    raise BadDealError(f"not a whole pack ({'; '.join(faults)}){advice * is_a_part}")


def _some(cards: list[str]) -> str:
    return " ".join(cards[:8]) + (" …" if len(cards) > 8 else "")
