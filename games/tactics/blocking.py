"""Works out which cards of a building game can never move, under rules that forgive everything.

Under those rules a place that could ever be free stays free, and can take any number of cards. So
a card that is stuck under them is stuck in the real game.
"""

from collections import defaultdict
from collections.abc import Set
from typing import NamedTuple

from games.engine.building import BuildingPosition, base_rank, follows
from games.engine.cards import KING, rank, suit


class Stuck(NamedTuple):
    never_home: set[int]
    # These can never leave the card or the place that they lie on.
    never_off: set[int]


class Blocking:
    def __init__(self, position: BuildingPosition, known: Set[int]) -> None:
        variant, deck, piles = position.variant, position.deck, position.piles
        self.position = position
        self.pile = {at: name for name, pile in piles.items() for at in pile}
        self.height = {at: height for pile in piles.values() for height, at in enumerate(pile)}
        self._home = {at for at, name in self.pile.items() if name[0] == "f"}
        self.cards = (self.pile.keys() & known) - self._home
        base = base_rank(position)
        self.level = {at: (rank(deck[at]) - base) % KING for at in self.cards}
        self._places = defaultdict(list)
        for at in self.cards | self._home:
            self._places[deck[at]].append(at)
        self._parents: dict[int, list[int] | None] = {}
        rules = variant.stock
        self._is_last_pass = bool(rules and rules.passes == position.redeals + 1)
        # A row from the stock can put a card anywhere.
        self._is_dealing = bool(rules and rules.to == "columns" and piles["s"])

    def below(self, at: int) -> tuple[int, ...]:
        return self.position.piles[self.pile[at]][: self.height[at]]

    def must_precede(self, one: int, other: int) -> bool:
        """Whether the first card has to go home before the second."""
        deck = self.position.deck
        is_same_suit = suit(deck[one]) == suit(deck[other])
        return is_same_suit and self.level[one] < self.level[other]

    def stuck(self, cards: Set[int]) -> Stuck:
        """Those of `cards` that are stuck, if every other card can do as it likes."""
        if self._is_dealing or self.position.variant.copies > 1:
            return Stuck(set(), set())
        stuck = Stuck(set(cards), set(cards))
        waiting = sorted(cards, key=self.level.__getitem__)
        count = None
        while count != (count := len(stuck.never_home) + len(stuck.never_off)):
            held_up = set()
            for at in waiting:
                card_suit = suit(self.position.deck[at])
                if card_suit not in held_up and self._can_be_bared(at, stuck):
                    stuck.never_home.discard(at)
                    stuck.never_off.discard(at)
                    continue
                held_up.add(card_suit)
                if at in stuck.never_off and self._can_move(at, cards, stuck):
                    stuck.never_off.discard(at)
            waiting = [at for at in waiting if at in stuck.never_home]
        return stuck

    def can_be_lifted(self, at: int, stuck: Stuck) -> bool:
        """Whether the cards above this one can leave it, or come along."""
        is_in_column = self.pile[at][0] == "t"
        return self._can_shed(at, stuck) if is_in_column else self._can_be_bared(at, stuck)

    def _above(self, at: int) -> tuple[int, ...]:
        return self.position.piles[self.pile[at]][self.height[at] + 1 :]

    def _can_be_bared(self, at: int, stuck: Stuck) -> bool:
        kind, above = self.pile[at][0], self._above(at)
        if kind == "w" and self._is_last_pass:
            return stuck.never_off.isdisjoint(above)
        if kind != "t" or not above:
            return True
        return above[0] not in stuck.never_off and self._can_shed(at, stuck)

    def _can_shed(self, at: int, stuck: Stuck) -> bool:
        """Whether every card above this one can leave, if it cannot be carried along."""
        variant, deck = self.position.variant, self.position.deck
        under = at
        for over in self._above(at):
            if over in stuck.never_off:
                if under in self.position.face_down:
                    return False
                if variant.lift != "group" and not follows(variant, deck[over], deck[under]):
                    return False
            under = over
        return True

    def _can_move(self, at: int, cards: Set[int], stuck: Stuck) -> bool:
        variant, piles = self.position.variant, self.position.piles
        if not self.can_be_lifted(at, stuck):
            return False

        def has_room(names: tuple[str, ...]) -> bool:
            return any(not piles[name] or piles[name][0] not in stuck.never_off for name in names)

        if has_room(variant.cell_piles) and self._can_be_bared(at, stuck):
            return True
        fits_gap = variant.empty_column == "any" or self.level[at] == KING - 1
        if fits_gap and has_room(variant.tableau):
            return True
        parents = self._parents_of(at)
        return parents is None or any(self._can_take(each, at, cards, stuck) for each in parents)

    def _can_take(self, parent: int, at: int, cards: Set[int], stuck: Stuck) -> bool:
        if parent in self._home:
            return self.position.variant.take_back
        if parent not in cards:
            return True
        if self.pile[parent][0] != "t":
            return parent not in stuck.never_off
        above = self._above(at)
        if parent in above and stuck.never_off.issuperset(above[: above.index(parent) + 1]):
            return False
        return self._can_be_bared(parent, stuck)

    def _parents_of(self, at: int) -> list[int] | None:
        """The cards that this one can lie on, or None if one of them is not known."""
        if at not in self._parents:
            variant, card = self.position.variant, self.position.deck[at]
            faces = [face for face in variant.pack if follows(variant, card, face)]
            found = [place for face in faces for place in self._places[face]]
            self._parents[at] = found if len(found) == len(faces) else None
        return self._parents[at]
