"""Lists and plays a state's moves. A move is a card, and whether it goes home or to a column."""

from games.solver.jit import helper
from games.solver.kernels.alternating.layout import NO_CARD
from games.solver.kernels.alternating.masks import (
    ACES,
    KINGS,
    PACK,
    TWIN,
    bare_kinds,
    both_twins,
    cards_of,
    child_kinds,
    either_twin,
    next_home,
    parent_kinds,
)
from games.solver.kernels.bits import lowest, size
from games.solver.kernels.hash_table import mix
from games.solver.kernels.running import Record


@helper
def key_of(state: Record) -> int:
    """A state's key. In each suit the lowest bit is the foundation, and the rest unmoved cards."""
    return mix(mix(state.unmoved << 1 | state.home + ACES) + state.waste)


@helper
def playable(layout: Record, bare: int, unmoved: int, placed: int) -> int:
    """The cards for which a column has room."""
    cards = cards_of(child_kinds(bare))
    has_space = size(unmoved & layout.feet | placed & KINGS) < layout.columns
    return cards | KINGS if has_space else cards


@helper
def without_self_landings(layout: Record, cards: int, unmoved: int, hosts: int) -> int:
    """Drop each card whose only free parent is the top of its own unmoved group."""
    doubtful = cards & layout.under_parent
    while doubtful:
        top = lowest(doubtful)
        card = 1 << top
        doubtful ^= card
        while layout.cover[top] != NO_CARD and unmoved >> layout.cover[top] & 1:
            top = layout.cover[top]
        if not either_twin(hosts & ~(1 << top)) & parent_kinds(either_twin(card)):
            cards ^= card
    return cards


@helper
def _within_reach(layout: Record, state: Record) -> int:
    """The talon's cards that some number of turns brings to the top of the waste."""
    talon: int = state.unmoved & layout.talon
    if layout.draw == 1:
        return talon
    cards = last = place = 0
    this_pass, next_pass = state.waste, layout.draw
    for index in range(layout.talon_size):
        card = 1 << layout.talon_order[index]
        if card & talon:
            last = card
            place += 1
            if place == this_pass:
                cards |= card
                this_pass += layout.draw
            if place == next_pass:
                cards |= card
                next_pass += layout.draw
    return cards | last


@helper
def safe_cards(layout: Record, home: int) -> int:
    """The cards that no shortest win needs in a column, once their foundation takes them."""
    if not layout.take_back:
        # Both cards that could lie on it are home for good.
        return ACES | cards_of(parent_kinds(both_twins(home)))
    # Every card that could be built on it, directly or not, is home or can go home instead: the
    # other colour is within two ranks, and its twin within three.
    other_colour = cards_of(parent_kinds(both_twins(home))) << 1 | ACES * 0b11
    twin = (home >> TWIN | (home & 0xFFFF_FFFF) << TWIN) << 3 | ACES * 0b111
    return other_colour & twin


@helper
def _wanted(kinds: int, spare: int, home: int, bare: int) -> int:
    """The cards of the talon or the foundations that could help to make one of `kinds` bare.

    Those are cards of such a kind, parents for a wanted card, and cards on a wanted one at home.
    """
    cards = 0
    while True:
        more = cards | spare & cards_of(kinds) | cards << 1 & home
        if more == cards:
            return cards
        cards = more
        kinds |= parent_kinds(either_twin(cards)) & ~bare | parent_kinds(both_twins(cards))


@helper
def list_moves(layout: Record, state: Record) -> None:
    """Fill in the state's moves, of which at least one starts a shortest win if there is any."""
    unmoved, home = state.unmoved, state.home
    talon, placed = unmoved & layout.talon, PACK & ~(unmoved | home)
    hosts = PACK & ~(talon | home | state.covered)
    bare, due = bare_kinds(hosts, placed), next_home(home)
    reached = _within_reach(layout, state)
    state.to_home = due & (hosts & cards_of(bare) | reached)

    # Taking a card from the talon changes which others come up, unless they are drawn singly.
    pinned = talon if layout.draw > 1 else 0
    forced = state.to_home & safe_cards(layout, home) & ~pinned
    if forced:
        state.to_home, state.to_column = forced & -forced, 0
        return

    room = playable(layout, bare, unmoved, placed)
    liftable = unmoved & (hosts | layout.liftable)
    spare = talon | home if layout.take_back else talon
    needed = (parent_kinds(either_twin(liftable)) | either_twin(due & hosts)) & ~bare
    state.wanted = _wanted(needed, spare, home, bare)
    # A card that is always available can wait until a move needs it, which makes no line longer. So
    # it is played to a column only if it is wanted.
    needed |= parent_kinds(either_twin(reached & pinned)) & ~bare
    fetched = _wanted(needed, spare & ~pinned, home, bare) if pinned else state.wanted
    foundation_tops = home & ~(home >> 1)
    offered = reached & pinned | fetched & (reached | foundation_tops)
    lifted = without_self_landings(layout, liftable & room, unmoved, hosts)
    state.to_column = lifted | offered & room


@helper
def play(layout: Record, state: Record, after: Record) -> None:
    """Make the state's current move."""
    card = 1 << state.card
    after.unmoved = state.unmoved & ~card
    after.covered = state.covered & ~layout.beneath[state.card]
    after.home = state.home | card if state.goes_home else state.home & ~card
    after.waste = state.waste
    if layout.draw > 1 and card & state.unmoved & layout.talon:
        waste = index = 0
        while layout.talon_order[index] != state.card:
            waste += state.unmoved >> layout.talon_order[index] & 1
            index += 1
        # A whole number of draws offers the same cards as a fresh pass.
        after.waste = waste if waste % layout.draw else 0
