"""The rules of the building family: Penguin, Klondike, FreeCell, Spider and their kin."""

from collections.abc import Iterator
from itertools import pairwise

from games.engine import stock
from games.engine.cards import ACE, KING, RANKS, RED_SUITS, UNKNOWN, rank, rank_below, suit
from games.engine.moves import DEAL_ROW, Move
from games.engine.position import Layout
from games.engine.variant import Building

BuildingPosition = Layout[Building]

# Every move is checked here, so the usual paths use look-ups and plain loops, not further calls.
_LETTER_BELOW = dict(zip(RANKS, RANKS[-1] + RANKS[:-1], strict=True))
_HEIGHTS = {letter: height for height, letter in enumerate(RANKS)}


def base_rank(position: BuildingPosition) -> int:
    """The rank that starts a foundation."""
    return rank(position.deck[0]) if position.variant.foundations == "beak" else ACE


def is_won(position: BuildingPosition) -> bool:
    piles = position.piles
    if piles["t1"]:  # the quick answer, as every move asks
        return False
    home = 0
    for name in position.variant.foundation_piles:
        home += len(piles[name])
    return home == len(position.deck)


def is_tangled(position: BuildingPosition) -> bool:
    """Whether a card lies on one of its suit that must go home first. A quick test."""
    if position.variant.copies > 1:
        return False  # the card may follow the twin of the one under it
    deck, base = position.deck, base_rank(position)
    for name in position.variant.tableau:
        for under, over in pairwise(position.piles[name]):
            lower, upper = deck[under], deck[over]
            if (
                lower[1] == upper[1] != "?"
                and (rank(lower) - base) % KING < (rank(upper) - base) % KING
            ):
                return True
    return False


def candidates(position: BuildingPosition) -> Iterator[Move]:
    """The moves to check for legality, apart from turns of the stock and the waste."""
    variant = position.variant
    yield DEAL_ROW
    for source, pile in position.piles.items():
        if not pile or source == "s":
            continue
        for target in ("f", *variant.cell_piles):
            yield Move(source, target)
        for count in range(1, len(pile) + 1):
            if _lift_refusal(position, source, count):
                break
            card = position.deck[pile[-count]]
            for target in variant.tableau:
                if not _column_refusal(position, card, target, count):
                    yield Move(source, target, count)


def refusal(position: BuildingPosition, move: Move) -> str | None:
    source, target, count, is_pair = move
    if source == "s":
        return _deal_refusal(position) if move == DEAL_ROW else "no_such_move"
    piles = position.piles
    is_target = target == "f" or (target[0] in "tc" and target in piles)
    if is_pair or source not in piles or not is_target:
        return "no_such_move"
    if source[0] == target[0] == "f" or source == target:
        return "same_pile"
    if fault := _lift_refusal(position, source, count):
        return fault
    card = position.deck[piles[source][-count]]
    if target[0] == "t":
        return _column_refusal(position, card, target, count)
    if count > 1:
        return "one_card"
    if target == "f":
        if position.variant.foundations == "sequences":
            return "whole_sequences"
        return None if home_for(position, card) else "foundation_order"
    return "cell_taken" if piles[target] else None


def apply(position: BuildingPosition, move: Move) -> BuildingPosition:
    source, target, count, _ = move
    if source == "s":
        touched = position.variant.tableau[: len(position.piles["s"])]
        for column in touched:
            position = position.transfer("s", column)
        position = stock.show_top(position)
    else:
        if target == "f":
            target = home_for(position, position.deck[position.piles[source][-1]]) or target
        position = position.transfer(source, target, count)
        touched = (source, target)
    if position.face_down or position.variant.foundations == "sequences":
        for name in touched:
            if name[0] == "t":
                position = _settle(position, name)
    return position


def _settle(position: BuildingPosition, column: str) -> BuildingPosition:
    """Turn up the column's top card, and collect a finished sequence."""
    position = position.turn_up(position.piles[column][-1:])
    if position.variant.foundations != "sequences":
        return position
    places = position.piles[column][-KING:]
    cards = [position.deck[at] for at in places]
    if not cards or cards != [letter + suit(cards[0]) for letter in reversed(RANKS)]:
        return position
    if position.face_down.intersection(places):
        return position
    return _settle(position.transfer(column, "f", KING), column)


def follows(variant: Building, card: str, parent: str, build: str | None = None) -> bool:
    """Whether `card` may lie on `parent`."""
    build = build or variant.build
    if card[0] != _LETTER_BELOW[parent[0]] or (card[0] == "K" and not variant.wrap):
        return False
    if build == "suit":
        return card[1] == parent[1]
    return build == "any" or (card[1] in RED_SUITS) != (parent[1] in RED_SUITS)


def _lift_refusal(position: BuildingPosition, source: str, count: int) -> str | None:
    variant, pile = position.variant, position.piles[source]
    if source[0] == "f" and not variant.take_back:
        return "no_take_back"
    if count > len(pile):
        return "too_few_cards"
    if count == 1:
        at = pile[-1]
        return "face_down" if at in position.face_down or position.deck[at] == UNKNOWN else None
    if source[0] != "t" or variant.lift == "single":
        return "one_card"
    deck, lifted = position.deck, pile[-count:]
    for at in lifted:
        if position.is_hidden(at):
            return "face_down"
    if variant.lift != "group":
        build = "suit" if variant.lift == "suit_sequence" else variant.build
        for under, over in pairwise(lifted):
            if not follows(variant, deck[over], deck[under], build):
                return "not_a_suit_sequence" if build == "suit" else "not_a_sequence"
    return None


def _column_refusal(position: BuildingPosition, card: str, target: str, count: int) -> str | None:
    variant, column = position.variant, position.piles[target]
    parent = position.deck[column[-1]] if column else None
    if parent == UNKNOWN:
        return "face_down"
    if parent is not None:
        if not follows(variant, card, parent):
            return f"build_{variant.build}"
    elif variant.empty_column == "last_rank" and rank(card) != rank_below(base_rank(position)):
        return "needs_last_rank" if variant.foundations == "beak" else "needs_king"
    if count > 1 and variant.lift in ("sequence_by_space", "sequence_by_cells"):
        piles = position.piles
        cells = [piles[name] for name in variant.cell_piles].count(())
        if count <= cells + 1:
            return None
        if variant.lift == "sequence_by_cells":
            return "too_few_cells"
        columns = [piles[name] for name in variant.tableau if name != target].count(())
        if count > (cells + 1) << columns:
            return "no_room"
    return None


def home_for(position: BuildingPosition, card: str) -> str | None:
    """The first foundation that takes the card now."""
    variant, height = position.variant, _HEIGHTS[card[0]]
    if variant.foundations == "beak":
        height = (rank(card) - base_rank(position)) % KING
    for name in variant.homes[card[1]]:
        if len(position.piles[name]) == height:
            return name
    return None


def _deal_refusal(position: BuildingPosition) -> str | None:
    variant = position.variant
    if variant.stock is None or variant.stock.to != "columns":
        return "no_such_move"
    if not position.piles["s"]:
        return "stock_empty"
    if not variant.stock.fill_columns_first:
        return None
    sizes = [len(position.piles[name]) for name in variant.tableau]
    # With fewer cards than columns the gaps cannot be filled, so the deal is allowed.
    return "fill_columns" if 0 in sizes and sum(sizes) >= len(sizes) else None
