"""Small positions of a building game, for any suits, number of columns and way of building."""

import math
from collections import Counter
from collections.abc import Sequence

from games.engine import Building, Position, deal
from games.engine.building import follows
from games.engine.cards import RANKS
from games.lessons.layout import UnfitError, lay, ranks_upward

# The last cards to go home are then the 2 to the 5, which build as in any other game.
BEAK_RANK = "6"
_SPARE_IN_A_COLUMN = 12


class Endgames:
    def __init__(self, variant: Building) -> None:
        self.variant = variant
        self.suits = [suit for suit in "HSDC" if suit in variant.suits]
        self.beak = BEAK_RANK + self.suits[0] if variant.foundations == "beak" else ""
        self.ranks = ranks_upward(self.beak)
        opening = deal(variant, variant.pack)
        self.stock_size = len(opening.piles.get("s", ()))
        self.hides_cards = bool(opening.face_down.difference(opening.piles.get("s", ())))

    def last(self, count: int, suit: str = "") -> list[str]:
        """The last cards of a suit to go home, the very last first: `KH QH JH`."""
        return [letter + (suit or self.suits[0]) for letter in self.ranks[::-1][:count]]

    def parent(self, card: str) -> str:
        """A card that this one may lie on, of another suit if the rules allow that."""
        above = RANKS[(RANKS.index(card[0]) + 1) % len(RANKS)]
        for suit in sorted(self.suits, key=lambda suit: suit == card[1]):
            if follows(self.variant, card, above + suit):
                return above + suit
        raise UnfitError(f"{card} lies on no card")

    def of(
        self,
        *columns: Sequence[str],
        gaps: int | None = 0,
        hidden: int = 0,
        **piles: Sequence[str],
    ) -> Position:
        """These columns and other piles, and the cards that cannot be home while those are out.

        At least `gaps` columns stay empty; with None, as few as can be. The first column has
        `hidden` cards face down.
        """
        room = len(self.variant.tableau) - len(columns) - (gaps or 0)
        if room < 0:
            raise UnfitError("there are too few columns")
        named = [card for pile in (*columns, *piles.values()) for card in pile]
        spare = self._out_with(named)
        laid = [list(column) for column in columns]
        face_down = {("t1", place) for place in range(hidden)}
        if gaps is None:
            spare += self._others(named + spare, room - len(spare))
            while spare and room > 1:
                laid.append([spare.pop()])
                room -= 1
        if spare and room:
            count = min(room, math.ceil(len(spare) / _SPARE_IN_A_COLUMN)) if self.hides_cards else 1
            for column in (spare[n::count] for n in range(count)):
                laid.append(column)
                buried = len(column) - (self.variant.face_up or 1) if self.hides_cards else 0
                face_down |= {(f"t{len(laid)}", place) for place in range(buried)}
        elif spare:
            laid[0][:0] = spare
            face_down = {("t1", place) for place in range(hidden and hidden + len(spare))}
        tableau = dict(zip(self.variant.tableau, laid, strict=False))
        return lay(self.variant, tableau | piles, beak=self.beak, face_down=face_down)

    def _out_with(self, cards: list[str]) -> list[str]:
        """The other cards that must be in play, in an order that is in nobody's way."""
        counts = Counter(cards)
        needed: Counter[str] = Counter()
        is_whole = self.variant.foundations == "sequences"
        for card, count in counts.items():
            ranks = self.ranks if is_whole else self.ranks[self.ranks.index(card[0]) :]
            needed |= Counter({letter + card[1]: count for letter in ranks})
        spare = sorted((needed - counts).elements(), key=lambda card: self.ranks.index(card[0]))
        # Where whole suits leave, a king at the free end is least likely to be of use.
        return spare if is_whole else spare[::-1]

    def _others(self, out: list[str], count: int) -> list[str]:
        """At least `count` more cards that can be in play, if the other suits have so many."""
        if self.variant.foundations == "sequences":
            return []
        others = [letter + suit for letter in self.ranks[:0:-1] for suit in self.suits[1:]]
        return [card for card in others if card not in out][: max(0, count)]
