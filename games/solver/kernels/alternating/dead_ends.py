"""Proves a state lost by playing an easier game, in which no move ever spoils another.

In that game, a card that was once free to build on stays free for any number of cards, and a stock
card that was once reachable stays reachable. Every real line is also a line of the easier game, so
a card that cannot move there can never move.
"""

from games.solver.jit import helper
from games.solver.kernels.alternating.masks import PACK, bare_kinds, cards_of, next_home
from games.solver.kernels.alternating.moves import playable, without_self_landings
from games.solver.kernels.bits import lowest
from games.solver.kernels.running import Record


@helper
def _ever_within_reach(layout: Record, state: Record, staying: int) -> int:
    """The talon's cards that could come up if any of those not `staying` were taken out."""
    talon: int = state.unmoved & layout.talon
    draw = layout.draw
    cards = previous = taken = place = 0
    this_pass, next_pass = state.waste, draw
    for index in range(layout.talon_size):
        card = 1 << layout.talon_order[index]
        if not card & talon:
            continue
        talon ^= card
        place += 1
        if place == this_pass:
            cards |= card
            this_pass += draw
        if place == next_pass:
            next_pass += draw
        # In a later pass, each card taken from in front of this one brings it a place forward.
        if place >= draw and place - taken <= next_pass - draw:
            cards |= card
        if not card & staying:
            cards |= previous
            taken += 1
        if taken + 1 >= draw:
            return cards | talon
        previous = card
    return cards | previous


@helper
def is_dead_end(layout: Record, state: Record) -> bool:
    unmoved, covered, home = state.unmoved, state.covered, state.home
    talon, placed = unmoved & layout.talon, PACK & ~(unmoved | home)
    brought_down = 0
    reached = talon if layout.draw == 1 else _ever_within_reach(layout, state, unmoved)
    while unmoved:
        in_columns = PACK & ~(talon | state.home | covered)
        hosts = in_columns | brought_down
        bare = bare_kinds(hosts, placed & ~home)
        room = playable(layout, bare, unmoved, placed & ~home)

        going_home = next_home(home) & (in_columns & cards_of(bare) | reached)
        offered = reached
        if layout.take_back:
            offered |= state.home & ~((state.home & ~brought_down) >> 1)
        coming_down = offered & room & ~brought_down
        lifted = unmoved & (in_columns | layout.liftable) & room
        lifted = without_self_landings(layout, lifted, unmoved, hosts)

        if not going_home | coming_down | lifted:
            if reached == talon:
                return True
            further = reached | _ever_within_reach(layout, state, unmoved)
            if further == reached:
                return True
            reached = further
        home |= going_home
        brought_down |= coming_down
        leaving = unmoved & (going_home | coming_down | lifted)
        unmoved ^= leaving
        leaving &= ~talon
        while leaving:
            covered &= ~layout.beneath[lowest(leaving)]
            leaving &= leaving - 1
    return False
