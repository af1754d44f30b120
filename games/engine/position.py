"""A position: an immutable value that says where every card lies."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, Self, TypeVar

from games.engine.cards import UNKNOWN, Deck
from games.engine.variant import Variant

Pile = tuple[int, ...]
V_co = TypeVar("V_co", bound=Variant, covariant=True)


@dataclass(frozen=True, slots=True)
class Layout(Generic[V_co]):
    """Piles hold indexes into the deck, so equal cards stay distinct and a face may be unknown."""

    variant: V_co
    deck: Deck
    piles: Mapping[str, Pile]
    face_down: frozenset[int]
    redeals: int = 0

    def cards(self, pile: str) -> list[str]:
        """The faces in a pile, from its buried card to its top."""
        return [self.deck[at] for at in self.piles[pile]]

    def top(self, pile: str) -> str | None:
        places = self.piles[pile]
        return self.deck[places[-1]] if places else None

    def pile_of(self, at: int) -> str:
        return next(name for name, places in self.piles.items() if at in places)

    def is_hidden(self, at: int) -> bool:
        return at in self.face_down or self.deck[at] == UNKNOWN

    def visible_piles(self) -> dict[str, list[str]]:
        """The piles as a player sees them."""
        return {
            name: [UNKNOWN if at in self.face_down else self.deck[at] for at in pile]
            for name, pile in self.piles.items()
        }

    def draft(self) -> "Draft[V_co]":
        return Draft(self.variant, self.deck, dict(self.piles), self.face_down, self.redeals)

    def transfer(self, source: str, target: str, count: int = 1) -> Self:
        """Move the top cards in their order, without checking the rules."""
        pile = self.piles[source]
        return self.with_piles({source: pile[:-count], target: self.piles[target] + pile[-count:]})

    def with_piles(self, changed: Mapping[str, Pile]) -> Self:
        piles = {**self.piles, **changed}
        return type(self)(self.variant, self.deck, piles, self.face_down, self.redeals)

    def turn_up(self, places: Iterable[int]) -> Self:
        turned = self.face_down.intersection(places)
        if not turned:
            return self
        face_down = self.face_down - turned
        return type(self)(self.variant, self.deck, self.piles, face_down, self.redeals)


class Draft(Layout[V_co]):
    """A position that `transfer` changes in place, to play a line without a copy for each move."""

    __slots__ = ()
    piles: dict[str, Pile]

    def transfer(self, source: str, target: str, count: int = 1) -> Self:
        piles = self.piles
        pile = piles[source]
        piles[source] = pile[:-count]
        piles[target] += pile[-count:]
        return self

    def finished(self) -> Layout[V_co]:
        """The position as a value. The draft must not be used again."""
        return Layout(self.variant, self.deck, self.piles, self.face_down, self.redeals)


Position = Layout[Variant]
