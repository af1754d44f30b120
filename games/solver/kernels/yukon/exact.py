"""Searches Yukon by its real rules, skipping the states that the easier search proves lost.

Here a state also says which twin each placed card lies on, and crossing to the other is a move.
"""

from games.solver.jit import entry, helper
from games.solver.kernels.alternating.depth_first import (
    LOST,
    UNDECIDED,
    choose_move,
    descend,
    repeats,
)
from games.solver.kernels.alternating.layout import MOST_MOVES
from games.solver.kernels.alternating.masks import (
    KINGS,
    PACK,
    TWIN,
    cards_of,
    child_kinds,
    either_twin,
    next_home,
    parent_kinds,
)
from games.solver.kernels.alternating.moves import key_of, play, playable, safe_cards
from games.solver.kernels.bits import lowest
from games.solver.kernels.hash_table import Table, add, contains, is_crowded, mix
from games.solver.kernels.running import Record, Records

_LOOK_AHEAD = 200


@helper
def _tops(state: Record) -> int:
    """The cards with nothing on them."""
    placed = PACK & ~(state.unmoved | state.home)
    first_twins = parent_kinds(either_twin(placed & ~state.on_second_twin))
    second_twins = parent_kinds(either_twin(placed & state.on_second_twin)) << TWIN
    return int(PACK & ~(state.home | state.covered | first_twins | second_twins))


@helper
def _landings(layout: Record, state: Record, card: int, tops: int) -> int:
    """The bare parents of a card, except one at the top of its own column."""
    parents = tops & cards_of(parent_kinds(either_twin(1 << card)))
    placed = PACK & ~(state.unmoved | state.home)
    while parents and not tops >> card & 1:
        if state.covered >> card & 1:
            card = layout.cover[card]
        else:
            side = state.on_second_twin if card >= TWIN else ~state.on_second_twin
            card = lowest(cards_of(child_kinds(either_twin(1 << card))) & placed & side)
    return parents & ~(1 << card)


@helper
def _list_exact_moves(layout: Record, state: Record) -> None:
    """Fill in the moves. If both twins are bare a card takes the first, as it can cross later."""
    tops = _tops(state)
    due = tops & next_home(state.home)
    forced = due & safe_cards(layout, state.home)
    if forced:
        state.to_home, state.to_column = forced & -forced, 0
        return
    liftable = PACK & ~state.home & (layout.liftable | ~state.covered)
    cards = playable(layout, either_twin(tops), state.unmoved, PACK & ~(state.unmoved | state.home))
    cards &= liftable & (state.unmoved | ~KINGS)
    doubtful = cards & ~KINGS
    while doubtful:
        card = lowest(doubtful)
        doubtful &= doubtful - 1
        if not _landings(layout, state, card, tops):
            cards ^= 1 << card
    state.to_home, state.to_column = due, cards


@helper
def _play_exactly(layout: Record, state: Record, after: Record) -> None:
    play(layout, state, after)
    state.to_second_twin = 0
    if not state.goes_home:
        landings = _landings(layout, state, state.card, _tops(state))
        state.to_second_twin = landings != 0 and lowest(landings) >= TWIN
    after.on_second_twin = state.on_second_twin & ~(1 << state.card)
    after.on_second_twin |= state.to_second_twin << state.card


@entry
def descend_exactly(
    layout: Record,
    line: Records,
    trial: Records,
    finished: Table,
    winning: Table,
    budget: int,
    seed: int,
) -> int:
    """Like `descend`. The easier search runs in `trial`, and `winning` stores its wins."""
    depth, is_new = 0, True
    last_count = int(finished[0]) + budget
    while depth >= 0:
        state = line[depth]
        if is_new:
            if state.home == PACK:
                return depth
            state.key = mix(key_of(state) + mix(state.on_second_twin))
            if contains(finished, state.key) or repeats(line, depth):
                depth, is_new = depth - 1, False
                continue
            _list_exact_moves(layout, state)
            trial[0] = state
            result = descend(layout, trial, finished, winning, _LOOK_AHEAD, seed)
            if result == LOST:
                state.to_home = state.to_column = 0
            for step in range(result):
                if not is_crowded(winning):
                    add(winning, trial[step].key)
        if int(finished[0]) >= last_count or depth + 1 == MOST_MOVES:
            return UNDECIDED
        is_new = state.to_home | state.to_column != 0
        if is_new:
            choose_move(layout, state, seed)
            _play_exactly(layout, state, line[depth + 1])
            depth += 1
        else:
            add(finished, state.key)
            depth -= 1
    return LOST
