"""Turns positions and moves into the arrays and numbers of the compiled board, and back.

A board is an array of nodes: the piles, then the cards in deck order. A card links to the node
that it lies on, and a pile to its top card, or to itself while it is empty. A move names a card
and its spot: the node that it lands on or pairs with, or else its suit's first foundation.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.engine import Building, Move, Position, Variant, play
from games.engine.cards import ACE, KING, UNKNOWN, rank, rank_above, suit
from games.engine.moves import DEAL_ROW, TURN_STOCK, TURN_WASTE, pair
from games.solver.board.known_rules import check_known

Board = NDArray[Any]
Rules = Any
Line = NDArray[np.int64]

TURN = -1  # whatever the stock does next: turn, turn the waste over, or deal a row
SPOT_BITS = 16
SPOT_MASK = (1 << SPOT_BITS) - 1
NO_RANK, NO_PARENT = -2, -1
_SUITS = "CDSH"  # so that the lowest bit is the colour
_MOST_COLUMNS = 100

NODE = np.dtype(
    [
        ("link", np.int16),
        ("pile", np.int16),
        ("height", np.int16),  # 1 for a buried card, 0 for a pile
        ("redeals", np.int16),  # used only in the stock's node
        ("rank", np.int8),  # 0 for the rank that starts a foundation
        ("parent_rank", np.int8),
        ("suit", np.int8),
        ("hidden", np.bool_),  # face down in a column
    ]
)
_NUMBERS = "columns stock waste home first_card draw passes copies suits"
_FLAGS = (
    "clearing pairs deals_rows stock_shows in_suit alternate lifts_groups lifts_in_suit "
    "lifts_one needs_room gaps_add_room any_fills collects take_back wrap has_beak fills_first "
    "has_twins"
)
RULES = np.dtype(
    [(name, np.int64) for name in _NUMBERS.split()]
    + [(name, np.bool_) for name in _FLAGS.split()]
    + [("covers", np.int8, (_MOST_COLUMNS, _MOST_COLUMNS))]
    + [("is_under", np.int8, (_MOST_COLUMNS, _MOST_COLUMNS))],  # through any number of rows
    align=True,
)


@cache
def encode_rules(variant: Variant) -> Rules:
    """Piles are numbered: columns, cells, stock, waste, and four foundations for each copy.

    0 passes is no limit, and `suits` has a bit for each suit of the pack.
    """
    check_known(variant)
    numbers = _pile_numbers(variant)
    rules = np.zeros(1, RULES)[0]
    fields: dict[str, int] = {
        "columns": len(variant.tableau),
        "stock": numbers["s"],
        "waste": numbers["w"],
        "home": numbers["f"],
        "first_card": len(_pile_names(variant)),
        "copies": _foundations_a_suit(variant),
        "suits": sum(1 << _SUITS.index(letter) for letter in variant.suits),
        "has_twins": variant.copies > 1,
        "wrap": variant.wrap,
    }
    if stock := variant.stock:
        fields |= {
            "draw": min(stock.draw, len(variant.pack)),
            "passes": min(stock.passes or 0, SPOT_MASK // 2),
            "deals_rows": stock.to == "columns",
            "stock_shows": stock.top_face_up,
            "fills_first": stock.fill_columns_first,
        }
    if isinstance(variant, Building):
        fields |= {
            "in_suit": variant.build == "suit",
            "alternate": variant.build == "alternate",
            "lifts_groups": variant.lift == "group",
            "lifts_in_suit": variant.lift == "suit_sequence",
            "lifts_one": variant.lift == "single",
            "needs_room": variant.lift in ("sequence_by_space", "sequence_by_cells"),
            "gaps_add_room": variant.lift == "sequence_by_space",
            "has_beak": variant.foundations == "beak",
            "any_fills": variant.empty_column == "any",
            "collects": variant.foundations == "sequences",
            "take_back": variant.take_back,
        }
    else:
        fields |= {"clearing": True, "pairs": variant.play == "pairs"}
        # Pile 0 covers no other pile, so 0 can end each list.
        for name, covers in variant.covers.items():
            rules["covers"][numbers[name], : len(covers)] = [numbers[cover] for cover in covers]
        for name, covers in reversed(variant.covers.items()):
            under = rules["is_under"][numbers[name]]
            under[numbers[name]] = True
            for cover in covers:
                under |= rules["is_under"][numbers[cover]]
    for name, value in fields.items():
        rules[name] = value
    return rules


def encode_board(position: Position) -> Board:
    variant, numbers = position.variant, _pile_numbers(position.variant)
    first_card = len(_pile_names(variant))
    has_beak = isinstance(variant, Building) and variant.foundations == "beak"
    base = rank(position.deck[0]) if has_beak else ACE

    nodes = [(pile, pile, 0, 0, NO_RANK, NO_PARENT, 0, False) for pile in range(first_card)]
    nodes += [(0, numbers["f"], 0, 0, NO_RANK, NO_PARENT, 0, False)] * len(position.deck)
    for name, places in position.piles.items():
        pile = below = numbers[name]
        for height, at in enumerate(places, start=1):
            hidden = name[0] == "t" and at in position.face_down
            face = _face(position.deck[at], base, variant.wrap)
            nodes[first_card + at] = (below, pile, height, 0, *face, hidden)
            below = first_card + at
        nodes[pile] = (below, pile, 0, position.redeals, NO_RANK, NO_PARENT, 0, False)
    return np.array(nodes, NODE)


def encode_line(position: Position, moves: Iterable[Move]) -> Line:
    """Raises `MoveError` if the line cannot be played."""
    numbers = _pile_numbers(position.variant)
    first_card = len(_pile_names(position.variant))
    line = []
    for move in moves:
        before, position = position, play(position, move)
        if move in (TURN_STOCK, TURN_WASTE, DEAL_ROW):
            line.append(TURN)
            continue
        at = before.piles[move.source][-move.cards]
        if move.target == "f":
            spot = numbers["f" if "f" in before.piles else "f" + suit(before.deck[at])]
        elif target := before.piles[move.target]:
            spot = first_card + target[-1]
        else:
            spot = numbers[move.target]
        line.append((first_card + at) << SPOT_BITS | spot)
    return np.array(line, np.int64)


def decode_line(position: Position, line: Line) -> tuple[tuple[Move, ...], Position]:
    """The moves, and the position that the engine reaches with them."""
    moves = []
    for code in line.tolist():
        moves.append(decode_move(position, code))
        position = play(position, moves[-1])
    return tuple(moves), position


def decode_move(position: Position, code: int) -> Move:
    variant = position.variant
    if code == TURN:
        if variant.stock and variant.stock.to == "columns":
            return DEAL_ROW
        return TURN_STOCK if position.piles["s"] else TURN_WASTE
    names = _pile_names(variant)
    at, spot = (code >> SPOT_BITS) - len(names), code & SPOT_MASK
    source = position.pile_of(at)
    target = names[spot] if spot < len(names) else position.pile_of(spot - len(names))
    if target[0] == "f":
        return Move(source, "f")
    if not isinstance(variant, Building) and variant.play == "pairs":
        return pair(source, target)
    return Move(source, target, len(position.piles[source]) - position.piles[source].index(at))


@cache
def _face(card: str, base: int, wrap: bool) -> tuple[int, int, int]:
    if card == UNKNOWN:
        return NO_RANK, NO_PARENT, 0
    has_parent = wrap or rank(card) != KING
    parent_rank = (rank_above(rank(card)) - base) % KING if has_parent else NO_PARENT
    return (rank(card) - base) % KING, parent_rank, _SUITS.index(suit(card))


@cache
def _pile_names(variant: Variant) -> tuple[str, ...]:
    cells = variant.cell_piles if isinstance(variant, Building) else ()
    copies = ("", *range(2, _foundations_a_suit(variant) + 1))
    homes = (f"f{letter}{copy}" for copy in copies for letter in _SUITS)
    return (*variant.tableau, *cells, "s", "w", *homes)


def _foundations_a_suit(variant: Variant) -> int:
    by_suit = isinstance(variant, Building) and variant.foundations != "sequences"
    return variant.copies if by_suit else 1


@cache
def _pile_numbers(variant: Variant) -> dict[str, int]:
    numbers = {name: number for number, name in enumerate(_pile_names(variant))}
    return numbers | {"f": numbers["f" + _SUITS[0]]}
