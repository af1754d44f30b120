"""Turns a line of states into the engine's moves."""

from games.engine import Move, Position
from games.engine.moves import TURN_STOCK, TURN_WASTE
from games.solver.kernels.alternating.layout import is_parent, numbered, talon_of
from games.solver.kernels.alternating.masks import KINGS, SUIT_ORDER, TWIN
from games.solver.kernels.running import Records


def to_moves(position: Position, line: Records, is_exact: bool = False) -> tuple[Move, ...]:
    """The line's moves, adding the stock turns and the moves between twins that it leaves out.

    An exact line says which twin each card lands on. In any other line, either will do.
    """
    piles = _Piles(position)
    steps = line[["card", "goes_home", "to_second_twin"]].tolist()
    for card, goes_home, to_second_twin in steps:
        if goes_home:
            piles.send_home(card)
        else:
            piles.build(card, bool(to_second_twin) if is_exact else None)
    return tuple(piles.moves)


class _Piles:
    def __init__(self, position: Position) -> None:
        variant = position.variant
        self.moves: list[Move] = []
        self._columns = {name: numbered(position, name) for name in variant.tableau}
        self._column_of = {card: name for name, cards in self._columns.items() for card in cards}
        self._talon = talon_of(position)
        self._waste = len(position.piles.get("w", ()))
        self._draw = variant.stock.draw if variant.stock else 0

    def send_home(self, card: int) -> None:
        if card in self._column_of:
            column = self._columns[self._column_of[card]]
            if column[-1] != card:
                self.build(column[column.index(card) + 1], None)
        source, _ = self._lift(card)
        self._column_of.pop(card, None)
        self.moves.append(Move(source, "f"))

    def build(self, card: int, on_second_twin: bool | None) -> None:
        target = next(
            name for name, column in self._columns.items() if _takes(column, card, on_second_twin)
        )
        source, cards = self._lift(card)
        self._columns[target] += cards
        self._column_of.update(dict.fromkeys(cards, target))
        self.moves.append(Move(source, target, len(cards)))

    def _lift(self, card: int) -> tuple[str, list[int]]:
        """Take a card, with all that lies on it, and name the pile that it came from."""
        if name := self._column_of.get(card):
            column = self._columns[name]
            depth = column.index(card)
            self._columns[name] = column[:depth]
            return name, column[depth:]
        if card not in self._talon:
            return "f" + SUIT_ORDER[card // 16], [card]
        place = self._talon.index(card)
        while self._waste != place + 1:
            if self._waste == len(self._talon):
                self.moves.append(TURN_WASTE)
                self._waste = 0
            self.moves.append(TURN_STOCK)
            self._waste = min(self._waste + self._draw, len(self._talon))
        self._waste = place
        return "w", [self._talon.pop(place)]


def _takes(column: list[int], card: int, on_second_twin: bool | None) -> bool:
    if not column:
        return bool(1 << card & KINGS)
    return is_parent(column[-1], card) and on_second_twin in (None, column[-1] >= TWIN)
