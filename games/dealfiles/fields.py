"""Builds a deal from named fields: a row's cells or a JSON object's keys."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache

from games.dealfiles import boards, cards, microsoft
from games.dealfiles.dates import read_date
from games.dealfiles.decoding import NOISE
from games.dealfiles.entries import Aside, BadDealError, Entry, quoted
from games.dealfiles.shapes import shape_of
from games.engine import Deck, Variant, variants
from games.engine.cards import RANKS, SUITS

LONGEST_NOTE = 10_000
LONGEST_TITLE = 60
ASK_FOR_GAME = 'choose the game (--game), or give it in a "game" field'
# A string of digits that is too long to be a deal's number.
DIGITS = re.compile(r"""[\s"']*([0-9]{40,})[\s"',;]*""")

_EXAMPLE = 'the cards there, as in "6S 4S QC …", or a list of columns'
_LONGEST_DECK = 5_000
_CODES = {
    f"{number:02}{at}": rank + suit
    for number, rank in enumerate(RANKS, start=1)
    for at, suit in enumerate(SUITS, start=1)
}
_NAMES = {name: name for name in ("game", "deck", "date", "title", "note")}
_NAMES |= {"review": "review", "public": "public", "played": "played"}
_NAMES |= {"variant": "game", "decks": "deck", "notes": "note", "spel": "game", "spil": "game"}
_NAMES |= {"datum": "date", "dato": "date"}
# Fields that an export or `kabale solve` writes, and that an import computes again.
_WORKED_OUT = {"", "number", "verdict", "moves", "states", "cpums", "outcome"}
_EXPLANATION = re.compile(r"(?<=\w)\s*[(\[].*")
_SWITCH = dict.fromkeys(("true", "yes", "y", "1", "sant", "sand", "ja"), True)
_SWITCH |= dict.fromkeys(("false", "no", "n", "0", "falskt", "falsk", "nej"), False)


def keyword(text: str) -> str:
    """The text without its case, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text[:100]).casefold()))


def field_name(heading: str) -> str | None:
    """The field that a heading names, or None. `Date (YYYY-MM-DD)` names the date."""
    return _NAMES.get(heading) or _NAMES.get(keyword(_EXPLANATION.sub("", heading[:100])))


def unread_fields(headings: Iterable[str]) -> Iterator[Aside]:
    """A notice for each unknown heading, as it may be a date or a game under another name."""
    for heading in headings:
        if not field_name(heading) and keyword(heading) not in _WORKED_OUT:
            yield Aside(f"{quoted(heading.strip())} is not a known field, so it was not read")


def variant_named(name: str) -> Variant | None:
    return variants().get(name) or _variants_by_keyword().get(keyword(name))


@cache
def _variants_by_keyword() -> dict[str, Variant]:
    by_name = {keyword(variant.name): variant for variant in variants().values()}
    return by_name | {keyword(slug): variant for slug, variant in variants().items()}


def read_variant(name: str) -> Variant:
    if variant := variant_named(name):
        return variant
    raise BadDealError(f"unknown game {quoted(name)}; the games are {', '.join(variants())}")


def read_fields(fields: Mapping[str, str], default: Variant | None) -> Entry:
    given = {name: value.strip() for name, value in fields.items() if value.strip()}
    variant = read_variant(given["game"]) if "game" in given else default
    if "deck" not in given:
        raise BadDealError(f'"deck" is missing or empty; write {_EXAMPLE}')
    deal = _read_deck(given["deck"], variant)
    day = read_date(given["date"]) if "date" in given else None
    layout = given.get("layout", deal.format)
    return replace(
        deal,
        date=day,
        title=_text("title", " ".join(given.get("title", "").split())),
        note=_text("note", fields.get("note", "")),
        review=_review(given.get("review", "")),
        public=True if deal.number else _switch("public", given.get("public")),
        played=bool(_switch("played", given.get("played"))),
        format=": ".join(filter(None, [given.get("format"), layout])),
    )


def _read_deck(text: str, variant: Variant | None) -> Entry:
    """Reads a deck field. If it holds a board, the entry's `format` is the layout's name."""
    if len(text) > _LONGEST_DECK:
        raise BadDealError("the deck has far too many cards; write one deal a line")
    if digits := DIGITS.fullmatch(text):
        return _read_digits(digits[1], variant)
    if numbers := microsoft.split_numbers(text):
        number = microsoft.read_number(numbers[0] if len(numbers) == 1 else text)
        variant = variant or variants()[microsoft.NUMBERED_GAME]
        deck = tuple(microsoft.numbered_cards(number))
        if sorted(deck) != sorted(variant.pack):
            raise BadDealError(f"a Microsoft number gives one pack, which {variant.name} is not")
        return Entry(variant.slug, deck, number=number)
    if board := boards.board_in(text):
        return boards.read_board(board, variant)
    deck = cards.cards_of(words := cards.words_of(text))
    variant = variant or _only_variant_for(deck)
    cards.check_pack(deck, variant)
    if text != " ".join(words):
        boards.check_parting(text, variant)
    if "<" in text or "+" in text:
        boards.check_marks(words, variant)
    return Entry(variant.slug, deck)


def _read_digits(digits: str, variant: Variant | None) -> Entry:
    """Reads KlondikeSolver's deck: for each card, two digits of rank and one of suit."""
    codes = [digits[at : at + 3] for at in range(0, len(digits), 3)]
    if len(digits) != 3 * len(_CODES) or not set(codes) <= set(_CODES):
        raise BadDealError(
            f"these {len(digits)} digits are not KlondikeSolver's deck, which has three for each "
            "of 52 cards: 011 is the ace of clubs, and 134 the king of spades"
        )
    dealt_alike = shape_of(variants()["klondike"]).columns
    fitting = [slug for slug, each in variants().items() if shape_of(each).columns == dealt_alike]
    if variant is None or variant.slug not in fitting:
        raise BadDealError(f"the digits are a deal of {' or '.join(fitting)}; {ASK_FOR_GAME}")
    deck = tuple(map(_CODES.__getitem__, codes))
    cards.check_pack(deck, variant)
    return Entry(variant.slug, deck)


def _only_variant_for(deck: Deck) -> Variant:
    def misfit(variant: Variant) -> int:
        return abs(len(variant.pack) - len(deck)) + len(set(variant.pack) ^ set(deck))

    # Release 0.1 read a bare deck of two packs as four-suit Spider, and its files must stay so.
    known = [variant for slug, variant in variants().items() if slug != "fortythieves"]
    nearest = min(known, key=misfit)
    cards.check_pack(deck, nearest)
    if sum(variant.pack == nearest.pack for variant in known) > 1:
        raise BadDealError(f"the deal names no game; {ASK_FOR_GAME}")
    return nearest


def _text(name: str, value: str) -> str:
    longest = LONGEST_TITLE if name == "title" else LONGEST_NOTE
    value = unicodedata.normalize("NFC", NOISE.sub("", value[: 4 * longest]))
    if len(value) > longest:
        raise BadDealError(f"the {name} is longer than {longest:,} characters")
    return value


def _review(value: str) -> str:
    if value and keyword(value) not in ("approved", "rejected"):
        raise BadDealError(f'"review" is {quoted(value)}; write approved, rejected or nothing')
    return keyword(value)


def _switch(name: str, value: str | None) -> bool | None:
    if value is not None and keyword(value) not in _SWITCH:
        raise BadDealError(f'"{name}" is {quoted(value)}; write true or false')
    return None if value is None else _SWITCH[keyword(value)]
