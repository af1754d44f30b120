"""Pyramid: cards leave in pairs that add up to 13.

Discarding a king never hurts, so the search plays as if there were none. A move is a pair together
with the fewest turns of the stock that bring it up.
"""

import numpy as np

from games.engine import Move
from games.engine.cards import KING, rank
from games.engine.clearing import ClearingPosition
from games.engine.moves import TURN_STOCK, TURN_WASTE, pair
from games.solver.jit import entry, helper
from games.solver.kernels.bits import highest, lowest
from games.solver.kernels.clearing.earliest_visits import MOST_CARDS, reach
from games.solver.kernels.clearing.pairing import (
    CHOICE,
    MOST_PAIRS,
    Deal,
    find_partners,
    lacks_partners,
    list_choices,
)
from games.solver.kernels.clearing.tableau import free_among, list_tableau
from games.solver.kernels.hash_table import grown, is_crowded, new_table
from games.solver.kernels.running import (
    LOST,
    UNKNOWN,
    WON,
    Line,
    Numbers,
    Prepared,
    Records,
    must_stop,
    note,
)

# A move's code is two bytes. Each is one of these piles, or the number of a tableau card.
_STOCK, _WASTE, _DISCARDS = range(MOST_CARDS, MOST_CARDS + 3)
_TURN_STOCK, _TURN_WASTE = -1, -2

# A frame: the cards left, and where its untried choices begin and end on the stack of choices.
_FRAME = np.dtype([(name, np.int64) for name in ("left", "next", "end")])
_MOST_FRAMES = MOST_CARDS // 2


class _Notation(dict[int, Move]):
    def __init__(self, names: list[str]) -> None:
        super().__init__({_TURN_STOCK: TURN_STOCK, _TURN_WASTE: TURN_WASTE})
        self.piles = dict(enumerate(names)) | {_STOCK: "s", _WASTE: "w", _DISCARDS: "f"}

    def __missing__(self, code: int) -> Move:
        one, other = self.piles[code >> 8], self.piles[code & 255]
        return Move(one, other) if other == "f" else pair(one, other)


def prepare(position: ClearingPosition) -> Prepared:
    rules, waste = position.variant.stock, position.cards("w")
    assert rules is not None and rules.passes is not None
    names, ranks, covers = list_tableau(position)
    ranks += map(rank, waste + position.cards("s")[::-1])
    passes = rules.passes - position.redeals
    arguments = (np.array(ranks, np.int64), covers, len(waste), passes, rules.top_face_up)
    return arguments, _Notation(names)


@helper
def _write_line(deal: Deal, turned: int, frames: Records, choices: Records, line: Line) -> None:
    """Play the chosen pairs, turning the stock as needed and discarding kings as they show."""
    first = len(deal.covers)
    tableau, left = (1 << first) - 1, (1 << len(deal.ranks)) - 1
    line[0] = depth = 0
    while left & tableau:
        stock = left & -(1 << first + turned)
        waste = left & ~(stock | tableau)
        on_stock, on_waste = stock & -stock, 1 << highest(waste) if waste else 0
        showing = free_among(left & tableau, left, deal.covers) | on_waste
        if deal.is_stock_face_up:
            showing |= on_stock
        kings = showing & deal.of_rank[KING]
        cards = kings & -kings if kings else choices[frames[depth].next - 1].cards
        if cards & ~showing:
            note(line, _TURN_STOCK if stock else _TURN_WASTE)
            turned = lowest(stock) + 1 - first if stock else 0
            continue
        left ^= cards
        depth += not kings
        code = 0
        while cards:
            card = cards & -cards
            cards ^= card
            code = code << 8 | (
                lowest(card) if card & tableau else _STOCK if card == on_stock else _WASTE
            )
        note(line, code << 8 | _DISCARDS if kings else code)


@entry
def decide(
    ranks: Numbers,
    covers: Numbers,
    turned: int,
    passes: int,
    is_stock_face_up: bool,
    line: Line,
    deadline: float,
) -> tuple[int, int]:
    partners, of_rank = np.empty(len(ranks), np.int64), np.empty(KING + 1, np.int64)
    period = len(ranks) - len(covers) + 1
    deal = Deal(covers, partners, of_rank, ranks, period, passes, is_stock_face_up)
    find_partners(deal)
    left = (1 << len(ranks)) - 1 & ~of_rank[KING]
    for number in range(1, KING):
        if lacks_partners(deal, left, number):
            return LOST, 0

    frames, choices = np.empty(_MOST_FRAMES, _FRAME), np.empty(_MOST_FRAMES * MOST_PAIRS, CHOICE)
    table = new_table()
    time = highest(left >> len(covers) & (1 << turned) - 1) + 1
    depth = states = end = 0
    while left & (1 << len(covers)) - 1:
        states += 1
        if must_stop(table, states, deadline):
            return UNKNOWN, states
        if is_crowded(table):
            table = grown(table)
        frames[depth].left, frames[depth].next = left, end
        frames[depth].end = list_choices(deal, left, time, choices, end)
        while True:
            frame = frames[depth]
            if frame.next == frame.end:
                if not depth:
                    return LOST, states
                depth -= 1
                continue
            choice = choices[frame.next]
            frame.next += 1
            left, time, end = frame.left ^ choice.cards, choice.time, frame.end
            number = ranks[lowest(choice.cards)]
            if lacks_partners(deal, left, number) or lacks_partners(deal, left, KING - number):
                continue
            if not left or reach(table, left, time) > time:
                break
        depth += 1
    _write_line(deal, turned, frames, choices, line)
    return WON, states
