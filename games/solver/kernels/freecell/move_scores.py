"""Lists a position's moves, each with an estimate of how far from a win it leads.

The estimates only order the search. They are made without playing the move, which is what makes the
search quick: most moves are never played.
"""

from typing import Any

import numpy as np

from games.solver.jit import helper
from games.solver.kernels.bits import lowest
from games.solver.kernels.freecell.state import (
    ALL_CARDS,
    CARDS,
    CELL_FLOOR,
    COLUMN_FLOOR,
    HOME,
    Rules,
    State,
    pack_move,
    top_of,
    under,
    wanted,
)
from games.solver.kernels.hash_table import mix

Weights = Any
Notes = Any

MOVE_BITS = 14
MOST_MOVES = 1024
WORST = 2047
_HEADROOM = 128  # keeps scores with a bonus above zero
_RUTS = 512
_DEEPEST_RUT = 200
_NO_CARDS: Any = np.int64(0)  # a plain 0 would have `_card_cost` compiled twice

WEIGHTS = np.dtype(
    [
        ("card", np.int64),  # for each card that is not home
        ("in_cell", np.int64),
        ("on_floor", np.int64),  # for each column in use, less one for each rank of its lowest card
        ("loose", np.int64),  # for each card that lies on one that is not its parent
        ("over_lower", np.int64),
        ("loose_over_lower", np.int64),
        ("over_wanted", np.int64),
        ("frees_wanted", np.int64),
        ("frees_child", np.int64),  # the card below has a parent to go to
        ("last_space", np.int64),
        ("depth", np.int64),
        ("rut", np.int64),  # for each eight positions seen that had the same loose cards
        ("worn", np.int64),  # for each four times that the search has moved this card
    ]
)
NOTES = np.dtype(
    [
        ("moves", np.int64, (MOST_MOVES,)),  # each one a score, then a move
        ("column_of", np.int64, (CARDS,)),  # of each top card
        ("ruts", np.int32, (_RUTS,)),
        ("wear", np.int32, (CARDS,)),  # how often the search has moved each card
        # The rest describes the position that was scored last.
        ("in_play", np.int64),
        ("loose", np.int64),
        ("down_from", np.int64, (CARDS + 2,)),  # a card and all below it
        ("cost", np.int64, (CARDS,)),  # without that of lying over a wanted card
        ("below", np.uint8, (CARDS,)),
        ("order", np.int64, (CARDS,)),  # the cards that had changed, from the top down
    ]
)


@helper
def list_moves(state: State, rules: Rules, weights: Weights, notes: Notes) -> int:
    """Write every legal move to the notes, and count them.

    Left out: all empty cells and columns but one, and moves that only change the order of cells
    or of columns. Neither leads to a position with another key.
    """
    cells = gaps = tops = welcome = 0
    cell = gap = -1
    for pile in range(rules.columns):
        top = top_of(state, pile)
        if top == COLUMN_FLOOR:
            gap, gaps = pile, gaps + 1
        else:
            notes.column_of[top] = pile
            tops |= 1 << top
            welcome |= rules.takes[top]
    for pile in range(rules.columns, rules.piles):
        is_empty = state.top[pile] == CELL_FLOOR
        cell, cells = (pile if is_empty else cell), cells + is_empty
    room = (cells + 1) << gaps if rules.needs_room else 2 * CARDS
    score, next_home = _score(state, rules, weights, notes), wanted(state)
    to_cell = weights.card + weights.in_cell + weights.last_space * (cells + gaps == 1)

    moves, found = notes.moves, 0
    for source in range(rules.piles):
        card, count = top_of(state, source), 1
        while card < CARDS:
            below = under(state, card)
            rest = score - notes.cost[card]
            rest -= weights.over_wanted * (notes.down_from[below] & next_home != 0)
            rest -= max(
                weights.frees_wanted * (next_home >> below & 1),
                weights.frees_child * (welcome >> below & 1),
            )
            if count == 1 and next_home >> card & 1:
                moves[found] = _rated(rest, pack_move(source, HOME, count))
                found += 1
            rest += min(_DEEPEST_RUT, weights.worn * notes.wear[card] >> 2)
            if count == 1 and cells and source < rules.columns:
                moves[found] = _rated(rest + to_cell, pack_move(source, cell, count))
                found += 1
            spots = rules.parents[card] & tops if count <= room else 0
            if gaps and below != COLUMN_FLOOR and count <= room // 2:
                spots |= (rules.takes[COLUMN_FLOOR] >> card & 1) << COLUMN_FLOOR
            while spots:
                spot = lowest(spots) & 63
                spots &= spots - 1
                after = rest + _card_cost(card, spot, next_home, rules, weights, notes)
                after += (count - 1) * (
                    _blocking(card - 4, notes.down_from[spot], next_home, weights)
                    - _blocking(card - 4, notes.down_from[below], next_home, weights)
                )
                target = gap if spot == COLUMN_FLOOR else notes.column_of[spot]
                moves[found] = _rated(after, pack_move(source, target, count))
                found += 1
            if not rules.parents[card] >> below & 1:
                break
            card, count = below, count + 1
    return found


@helper
def _score(state: State, rules: Rules, weights: Weights, notes: Notes) -> int:
    """The cost of all cards. It rises for a "rut": positions that only rearrange sequences."""
    _note_changes(state, rules, weights, notes)
    score, next_home = _HEADROOM + weights.depth * state.depth, wanted(state)
    for card in range(CARDS):
        is_over_wanted = notes.down_from[card] & next_home & ~(1 << card) != 0
        cost = notes.cost[card] + (weights.over_wanted if is_over_wanted else 0)
        score += 0 if state.home & 1 << card else cost
    rut = mix(notes.loose & ~state.home) & _RUTS - 1
    notes.ruts[rut] += 1
    return int(score + min(_DEEPEST_RUT, weights.rut * notes.ruts[rut] >> 3))


@helper
def _note_changes(state: State, rules: Rules, weights: Weights, notes: Notes) -> None:
    """Bring the notes up to date. Few cards lie otherwise than in the position scored before."""
    changed, notes.in_play = ALL_CARDS & ~notes.in_play, ~state.home
    for card in range(CARDS):
        changed |= (state.below[card] != notes.below[card]) << card
    cards = 0
    for pile in range(rules.piles):
        card = top_of(state, pile)
        while (notes.down_from[card] | 1 << card) & changed:
            notes.order[cards] = card
            card, cards = under(state, card), cards + 1
    for at in range(cards - 1, -1, -1):
        card = notes.order[at]
        below = notes.below[card] = under(state, card)
        notes.down_from[card] = notes.down_from[below] | 1 << card
        notes.cost[card] = _card_cost(card, below, _NO_CARDS, rules, weights, notes)
        is_loose = (below < CARDS) * (~rules.parents[card] >> below & 1)
        notes.loose = notes.loose & ~(1 << card) | is_loose << card


@helper
def _card_cost(
    card: int, below: int, next_home: int, rules: Rules, weights: Weights, notes: Notes
) -> int:
    buried = notes.down_from[below]
    is_loose = ~rules.parents[card] >> below & 1
    on_card = is_loose * (weights.loose + weights.loose_over_lower * _has_lower(buried, card))
    on_floor = weights.in_cell if below == CELL_FLOOR else weights.on_floor - (card >> 2)
    lying = on_card if below < CARDS else on_floor
    return int(weights.card + lying + _blocking(card, buried, next_home, weights))


@helper
def _blocking(card: int, buried: int, next_home: int, weights: Weights) -> int:
    over_lower = weights.over_lower * _has_lower(buried, card)
    return int(over_lower + weights.over_wanted * (buried & next_home != 0))


@helper
def _has_lower(cards: int, card: int) -> bool:
    return cards & (1 << (card & 0b111100)) - 1 != 0


@helper
def _rated(score: int, move: int) -> int:
    return max(0, min(score, WORST)) << MOVE_BITS | move
