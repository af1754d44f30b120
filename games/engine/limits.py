"""Says what is wrong with a variant that the site could not deal, play, draw or solve."""

import json
import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from games.engine.cards import SUITS
from games.engine.variant import Building, Clearing, Variant

MOST_CARDS = 208
MOST_COLUMNS = 20
MOST_PLACES = 99  # a move names a pile with two digits
LONGEST_NAME = 60
_MOST_ROWS, _MOST_OFFSET = 13, 40
_RANGES = {
    "order": (0, 1_000_000),
    "version": (0, 32_767),
    "copies": (1, 8),
    "face_up": (1, MOST_CARDS),
    "cells": (0, 16),
    "depth": (1, 26),
    "draw": (1, 52),
    "passes": (1, 99),
}
# A slug starts its game's addresses, so it must not start one of the site's own.
# `default` is a word of `KABALE_GAMES`.
RESERVED = frozenset(
    """account admin announcement api archive challenges clubs compete da default duels en healthz
    leagues learn metrics offline players previews privacy profile puzzles races runs standings
    static statistics sv tournaments ws""".split()  # noqa: SIM905
)


def slug_fault(slug: str) -> str | None:
    if not re.fullmatch("[a-z][a-z0-9-]{0,31}", slug):
        return (
            "the file's name becomes the game's address, so it must start with a-z and have only"
            " a-z, 0-9 and -, at most 32 in all, as in bakers-game.json"
        )
    if slug in RESERVED:
        return f'the name "{slug}" is reserved for the site itself; rename the file'
    return None


def faults_of(variant: Variant) -> list[str]:
    """Faults of single fields come first, as the count of cards means nothing until they go."""
    family = _building(variant) if isinstance(variant, Building) else _clearing(variant)
    return [*_common(variant)] or [*family] or [*_cards(variant)]


def _common(variant: Variant) -> Iterator[str]:
    for field, (least, most) in _RANGES.items():
        value = getattr(variant, field, getattr(variant.stock, field, None))
        if value is not None and not least <= value <= most:
            yield f'"{field}" cannot be {shown(value)}; it must be from {least} to {most}'
    for field, text in (("name", variant.name), ("game", variant.game)):
        has_control = any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text)
        if has_control or not text.strip() or len(text) > LONGEST_NAME:
            yield f'"{field}" must be 1 to {LONGEST_NAME} printable characters, on one line'
    if not variant.suits or len(set(variant.suits) & set(SUITS)) != len(variant.suits):
        yield f'"suits" come from {SUITS}, each at most once; they cannot be {shown(variant.suits)}'


def _building(variant: Building) -> Iterator[str]:
    columns, face_down = variant.columns, variant.face_down
    if not 1 <= len(columns) <= MOST_COLUMNS:
        yield f'"columns" lists {len(columns)} columns; it must list from 1 to {MOST_COLUMNS}'
    elif min(columns) < 0 or not 1 <= max(columns) <= MOST_CARDS:
        yield f'"columns" must deal 0 to {MOST_CARDS} cards to each column, and not 0 to all'
    if not 0 <= variant.filled_cells <= variant.cells:
        yield f'"filled_cells" must be from 0 to {variant.cells}, the number of "cells"'
    if face_down is not None:
        if variant.face_up is not None:
            yield '"face_down" says which cards are hidden, so "face_up" must be null'
        if len(face_down) != len(columns):
            yield f'"face_down" must have one number for each of the {len(columns)} columns'
        elif not all(0 <= n < max(1, size) for n, size in zip(face_down, columns, strict=True)):
            yield '"face_down" must be 0 or more, and leave the top card of each column face up'
    if variant.foundations == "beak":
        if variant.copies > 1:
            yield '"foundations": "beak" needs one copy of each suit, so "copies" must be 1'
        if variant.stock or variant.face_up or face_down:
            yield (
                '"foundations": "beak" deals every card face up, so "stock", "face_up" and'
                ' "face_down" must be null'
            )
        if columns[:1] == (0,):
            yield '"foundations": "beak" needs a card in the first of the "columns"'


def _clearing(variant: Clearing) -> Iterator[str]:
    rows = variant.rows
    if not (1 <= len(rows) <= _MOST_ROWS and all(rows) and sum(map(len, rows)) <= MOST_PLACES):
        yield (
            f'"rows" must have 1 to {_MOST_ROWS} rows, none of them empty, and at most'
            f" {MOST_PLACES} places in all"
        )
    elif not all(0 <= offset <= _MOST_OFFSET for row in rows for offset in row):
        yield f'"rows" must have distances from 0 to {_MOST_OFFSET}'
    elif any(right - left < 2 for row in rows for left, right in pairwise(sorted(row))):
        yield '"rows" has places that overlap; in one row they must be at least 2 apart'
    if variant.depth > 1 and len(rows) > 1:
        yield '"depth" must be 1, as there are several "rows"'
    if not variant.stock or variant.stock.to != "waste":
        yield 'a clearing game needs a "stock" with "to": "waste"'


def _cards(variant: Variant) -> Iterator[str]:
    size = len(variant.pack)
    if isinstance(variant, Building):
        at_home = len(variant.suits) - 1 if variant.foundations == "beak" else 0
        field, dealt = "columns", sum(variant.columns) + variant.filled_cells + at_home
    else:
        field, dealt = "rows", len(variant.tableau) * variant.depth
    if size > MOST_CARDS:
        yield f'"suits" and "copies" make {size} cards; a game has at most {MOST_CARDS}'
    elif dealt > size:
        yield f'the layout takes {dealt} of {size} cards; make "{field}" smaller, or raise "copies"'
    elif dealt < size and not variant.stock:
        yield f'{size - dealt} cards are left over; deal them in "{field}", or add a "stock"'
    elif dealt == size and variant.stock:
        yield f'no card is left over for "stock", as "{field}" deals all {size}'


def shown(value: object) -> str:
    """A value from a file, short enough for a message."""
    text = json.dumps(value)
    return text if len(text) <= 40 else f"{text[:40]}…"
