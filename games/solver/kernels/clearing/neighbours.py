"""Golf and TriPeaks: free cards go on a waste card one rank away."""

import numpy as np

from games.engine import Move
from games.engine.cards import ACE, KING, rank
from games.engine.clearing import ClearingPosition
from games.engine.moves import TURN_STOCK
from games.solver.jit import entry, helper
from games.solver.kernels.bits import lowest, size
from games.solver.kernels.clearing.earliest_visits import MOST_CARDS, reach
from games.solver.kernels.clearing.tableau import free_among, list_tableau
from games.solver.kernels.hash_table import grown, is_crowded, new_table
from games.solver.kernels.running import (
    LOST,
    UNKNOWN,
    WON,
    Line,
    Numbers,
    Prepared,
    must_stop,
    note,
)

_TURN = MOST_CARDS
_NO_RANK, _BURIED = 0, KING + 1
# A frame: the cards left, the time, the choices not yet tried, and the choice being tried.
_FRAME = np.dtype([(name, np.int64) for name in ("left", "time", "untried", "choice")])


def prepare(position: ClearingPosition) -> Prepared:
    stock, rules = position.cards("s"), position.variant.stock
    assert rules is not None
    names, ranks, covers = list_tableau(position)
    on_waste = position.top("w")
    turned_up = (stock[max(end - rules.draw, 0)] for end in range(len(stock), 0, -rules.draw))
    tops = np.array([rank(on_waste) if on_waste else _NO_RANK, *map(rank, turned_up)], np.int64)
    moves = {card: Move(name, "w") for card, name in enumerate(names)} | {_TURN: TURN_STOCK}
    return (np.array(ranks, np.int64), covers, tops, position.variant.wrap), moves


@helper
def _fill_ranks(of_rank: Numbers, next_to: Numbers, ranks: Numbers, wrap: bool) -> None:
    """For each rank, the tableau's cards of that rank and those that go on it."""
    for number in range(KING + 2):
        of_rank[number] = next_to[number] = 0
    for card in range(len(ranks)):
        of_rank[ranks[card]] |= 1 << card
    for number in range(ACE, KING + 1):
        next_to[number] = of_rank[number - 1] | of_rank[number + 1]
    if wrap:
        next_to[ACE] |= of_rank[KING]
        next_to[KING] |= of_rank[ACE]


@helper
def _lacks_neighbours(left: int, of_rank: Numbers, to_come: int, wrap: bool) -> bool:
    """Whether some ranks have more cards left than there are neighbours to play them on.

    At most one card is played on each card. `to_come` counts, in four bits for each rank, the
    waste's top and the cards that the stock will turn up.
    """
    for first in (ACE, ACE + 1):
        below = KING if first == ACE else ACE
        spare = 0
        if wrap or below == ACE:
            spare = size(left & of_rank[below]) + (to_come >> 4 * below & 15)
        for number in range(first, KING + 1, 2):
            above = ACE if wrap and number == KING else number + 1
            fresh = size(left & of_rank[above]) + (to_come >> 4 * above & 15)
            spare = fresh - max(size(left & of_rank[number]) - spare, 0)
            if spare < 0:
                return True
    return False


@entry
def decide(
    ranks: Numbers, covers: Numbers, tops: Numbers, wrap: bool, line: Line, deadline: float
) -> tuple[int, int]:
    """Search depth first, turning the stock last. `tops[time]` is the rank that a turn shows."""
    of_rank, next_to = np.empty(KING + 2, np.int64), np.empty(KING + 2, np.int64)
    _fill_ranks(of_rank, next_to, ranks, wrap)
    in_stock = np.empty(len(tops), np.int64)
    in_stock[-1] = 0
    for time in range(len(tops) - 1, 0, -1):
        in_stock[time - 1] = in_stock[time] + (1 << 4 * tops[time])

    frames, table = np.empty(MOST_CARDS + 1, _FRAME), new_table()
    left, time, top = (1 << len(ranks)) - 1, 0, tops[0]
    depth = states = 0
    while left:
        states += 1
        if must_stop(table, states, deadline):
            return UNKNOWN, states
        if is_crowded(table):
            table = grown(table)

        untried = 0
        if not _lacks_neighbours(left, of_rank, in_stock[time] + (1 << 4 * top), wrap):
            untried = free_among(next_to[top] & left, left, covers)
            if untried and reach(table, left << 4 | top, time) <= time:
                untried = 0
            # A turn buries the waste's top, so what that card is makes no difference to it.
            has_turned = depth > 0 and frames[depth - 1].choice == _TURN
            if time + 1 < len(tops) and (
                has_turned or reach(table, left << 4 | _BURIED, time) > time
            ):
                untried |= 1 << _TURN
        frames[depth].left, frames[depth].time, frames[depth].untried = left, time, untried

        while not frames[depth].untried:
            if not depth:
                return LOST, states
            depth -= 1
        frame = frames[depth]
        frame.choice = lowest(frame.untried)
        frame.untried &= frame.untried - 1
        if frame.choice == _TURN:
            left, time, top = frame.left, frame.time + 1, tops[frame.time + 1]
        else:
            left, time, top = (
                frame.left ^ 1 << frame.choice,
                frame.time,
                ranks[frame.choice],
            )
        depth += 1

    line[0] = 0
    for step in range(depth):
        note(line, frames[step].choice)
    return WON, states
