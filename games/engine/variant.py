"""What a rule file says. `docs/programmers/variants.md` describes each field."""

import hashlib
import json
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Literal

from games.engine.cards import RANKS, Deck


@dataclass(frozen=True)
class Stock:
    to: Literal["waste", "columns"]
    draw: int
    passes: int | None
    top_face_up: bool
    starts_waste: bool
    fill_columns_first: bool = True


@dataclass(frozen=True)
class _Variant:
    slug: str
    name: str
    game: str
    order: int
    version: int
    suits: str
    copies: int
    wrap: bool
    stock: Stock | None

    @cached_property
    def digest(self) -> str:
        """Identifies the slug with its rules. The names and the order are no part of them."""
        rules = _stated(self)
        del rules["name"], rules["game"], rules["order"]
        text = json.dumps(rules, sort_keys=True, default=_stated)
        return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()

    @cached_property
    def pack(self) -> Deck:
        """Every card of the variant, in order."""
        return tuple(rank + suit for suit in self.suits for rank in RANKS) * self.copies

    @property
    def _stock_piles(self) -> tuple[str, ...]:
        if self.stock is None:
            return ()
        return ("s", "w") if self.stock.to == "waste" else ("s",)


@dataclass(frozen=True)
class Building(_Variant):
    """Columns build down, and every card must reach the foundations."""

    family: Literal["building"]
    columns: tuple[int, ...]
    face_up: int | None
    build: Literal["suit", "alternate", "any"]
    lift: Literal[
        "group", "sequence", "suit_sequence", "sequence_by_space", "sequence_by_cells", "single"
    ]
    empty_column: Literal["last_rank", "any"]
    cells: int
    foundations: Literal["ace", "beak", "sequences"]
    take_back: bool
    face_down: tuple[int, ...] | None = None
    filled_cells: int = 0

    @cached_property
    def dealt_face_down(self) -> tuple[int, ...]:
        """How many cards of each column are dealt face down."""
        return self.face_down or tuple(
            max(0, size - (self.face_up or size)) for size in self.columns
        )

    @cached_property
    def tableau(self) -> tuple[str, ...]:
        return _numbered("t", len(self.columns))

    @cached_property
    def cell_piles(self) -> tuple[str, ...]:
        return _numbered("c", self.cells)

    @cached_property
    def foundation_piles(self) -> tuple[str, ...]:
        if self.foundations == "sequences":
            return ("f",)
        return tuple(name for copy in zip(*self.homes.values(), strict=True) for name in copy)

    @cached_property
    def homes(self) -> dict[str, tuple[str, ...]]:
        """Each suit's foundations, one for each copy, in the order in which they take cards."""
        copies = ("", *range(2, self.copies + 1))
        return {suit: tuple(f"f{suit}{copy}" for copy in copies) for suit in self.suits}

    @cached_property
    def piles(self) -> tuple[str, ...]:
        return self.tableau + self.cell_piles + self._stock_piles + self.foundation_piles


@dataclass(frozen=True)
class Clearing(_Variant):
    """Free cards leave the tableau, which must end empty."""

    family: Literal["clearing"]
    rows: tuple[tuple[int, ...], ...]
    depth: int
    covered_face_down: bool
    play: Literal["pairs", "neighbours"]

    @cached_property
    def places(self) -> dict[str, tuple[int, int]]:
        """Each tableau pile's row, and its offset from the left in half cards."""
        spots = [(row, offset) for row, offsets in enumerate(self.rows) for offset in offsets]
        return dict(zip(_numbered("t", len(spots)), spots, strict=True))

    @cached_property
    def tableau(self) -> tuple[str, ...]:
        return tuple(self.places)

    @cached_property
    def covers(self) -> dict[str, tuple[str, ...]]:
        """The piles that overlap each tableau pile."""
        return {
            name: tuple(
                other
                for other, (other_row, other_offset) in self.places.items()
                if other_row == row + 1 and abs(other_offset - offset) <= 1
            )
            for name, (row, offset) in self.places.items()
        }

    @cached_property
    def piles(self) -> tuple[str, ...]:
        return self.tableau + self._stock_piles + (("f",) if self.play == "pairs" else ())


Variant = Building | Clearing


def _stated(rules: _Variant | Stock) -> dict[str, object]:
    """The fields that are not at their defaults, so that a new field changes no digest."""
    values = ((field, getattr(rules, field.name)) for field in fields(rules))
    return {field.name: value for field, value in values if value != field.default}


def _numbered(letter: str, count: int) -> tuple[str, ...]:
    return tuple(f"{letter}{number}" for number in range(1, count + 1))
