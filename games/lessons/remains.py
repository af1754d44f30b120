"""Small positions of a clearing game: the last cards of its layout, whatever its shape."""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle

from games.engine import Clearing, Position
from games.engine.cards import KING, RANKS, rank
from games.lessons.layout import UnfitError, lay


class Remains:
    def __init__(self, variant: Clearing) -> None:
        self.variant = variant
        self.is_pairs = variant.play == "pairs"
        self.stock_size = len(variant.pack) - len(variant.tableau) * variant.depth
        # One entry for each card, in dealing order. Any beginning of it can be all that is left.
        self.places = list(variant.tableau * variant.depth)

    def card(self, letter: str) -> str:
        """A card of this rank. Suits play no part, so they only vary."""
        return letter + self.variant.suits[RANKS.index(letter) % len(self.variant.suits)]

    def free(self, places: list[str]) -> list[str]:
        covers = self.variant.covers
        return [name for name in dict.fromkeys(places) if not set(covers[name]) & set(places)]

    def with_free(self, count: int) -> list[str]:
        """The fewest places of which so many are free, and one more is left afterwards."""
        for size in range(count + 1, len(self.places) + 1):
            if len(self.free(self.places[:size])) >= count:
                return self.places[:size]
        raise UnfitError(f"never are {count} cards free")

    def with_cover(self) -> tuple[list[str], list[str]]:
        """The fewest places with a covered card, and the piles of its one cover and of itself."""
        for size, last in enumerate(self.places, start=1):
            places = self.places[:size]
            before = self.free(places)
            freed = [name for name in self.free(places[:-1]) if name not in before]
            if freed or last in places[:-1]:
                return places, [last, *(freed or [last])[:1]]
        raise UnfitError("no card is covered")

    def of(
        self, places: list[str], tops: Sequence[tuple[str, str]], others: str, **ranks: str
    ) -> Position:
        """Lays cards on `places`, and the named `ranks` on the stock and the waste.

        `tops` has piles and ranks, in the order of leaving. Other places get ranks of `others`.
        """
        left = Counter(self.variant.pack)

        def take(letter: str) -> str:
            wanted = [self.card(letter), *(letter + suit for suit in self.variant.suits)]
            card = next((card for card in wanted if left[card]), wanted[0])
            left[card] -= 1
            return card

        piles: dict[str, list[str]] = {name: [] for name in places}
        for name, letter in tops:
            piles[name].insert(0, take(letter))
        piles |= {name: list(map(take, letters)) for name, letters in ranks.items()}
        rest = Counter(places) - Counter(name for name, _letter in tops)
        for name, letter in zip(rest.elements(), cycle(others)):
            piles[name].insert(0, take(letter))
        if self.is_pairs:
            piles.setdefault("w", [])[:0] = map(take, _lacking_partners(piles))
        free = self.free(places)
        face_down = [
            (name, place)
            for name in dict.fromkeys(places)
            for place in range(len(piles[name]) - (name in free))
            if self.variant.covered_face_down
        ]
        return lay(self.variant, piles, face_down=face_down)


def _lacking_partners(piles: dict[str, list[str]]) -> list[str]:
    """The ranks that must still be in play too, since cards have left in pairs."""
    counts = Counter(rank(card) for pile in piles.values() for card in pile)
    return [
        RANKS[KING - number - 1]
        for number in counts
        for _each in range(counts[number] - counts[KING - number])
        if number != KING
    ]
