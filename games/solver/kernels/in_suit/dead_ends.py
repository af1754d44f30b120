"""Proves positions lost by playing an easier game, in which no move can lose.

In it a card may join its parent unless the two are in one column that has not been split since, and
one empty column serves every king. Whatever wins the real game also wins the easier one, and the
best way to play the easier one is to make every possible move.
"""

from games.solver.jit import helper
from games.solver.kernels.bits import lowest
from games.solver.kernels.in_suit.play import (
    Deal,
    State,
    is_blocked,
    play,
    play_forced,
    turn_stock,
    unbooked_kings,
    wanted_by_parents,
)
from games.solver.kernels.running import Line
from games.solver.kernels.suited import FLOOR, KINGS, PACK, TO_PARENT, UNDER


@helper
def _could_be_blocked(state: State, trial: State, deal: Deal, card: int) -> bool:
    """Whether the moves of the trial, in any order, could put a card's parent above it."""
    on_parents = PACK & ~(KINGS | trial.unmoved | trial.undealt)
    reached = fresh = 1 << card + 1
    while fresh:
        below = (fresh & on_parents) << 1
        fresh &= state.unmoved
        while fresh:
            below |= 1 << deal.board[UNDER, lowest(fresh)]
            fresh &= fresh - 1
        if below >> card & 1:
            return True
        fresh = below & ~(reached | 1 << FLOOR)
        reached |= fresh
    return False


@helper
def is_dead_end(state: State, trial: State, deal: Deal, scrap: Line) -> bool:
    """Play the easier game on `trial`, a copy of `state`."""
    while True:
        scrap[0] = 0
        play_forced(trial, deal, scrap)
        if trial.home == PACK:
            return False
        if trial.spaces and unbooked_kings(trial):
            trial.booked |= unbooked_kings(trial)
            continue
        before = trial.unmoved
        cards = wanted_by_parents(trial, deal)
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            if state.postponed >> card & 1:
                may_move = _could_be_blocked(state, trial, deal, card)
            else:
                may_move = not is_blocked(state, deal, card, trial.unmoved)
            if may_move:
                play(trial, deal, card, TO_PARENT, scrap)
        if trial.unmoved == before and not turn_stock(trial, deal, scrap):
            return True
