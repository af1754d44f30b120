"""Identifies a position by a 64-bit key, which is the same for positions with the same future.

The key leaves out how much of the stock is spent wherever spending less can only help.
"""

from games.engine.cards import KING
from games.solver.board.encoding import Board, Rules
from games.solver.board.moves import lifts_with
from games.solver.board.playing import link, size
from games.solver.general.phases import columns_to_deal_on, is_fluid, is_last_pass
from games.solver.jit import helper
from games.solver.kernels.hash_table import mix

# Each part of a position starts from its own number, so that no two parts give the same key.
_COLUMN, _CELL, _BUILT, _FLOOR, _TALON, _TURNED, _HOME = (part << 40 for part in range(1, 8))
_MULTIPLIER = 0x2545F4914F6CDD1D
_PASS_SHIFT = 12


@helper
def identify(board: Board, rules: Rules, turns_singly: bool) -> tuple[int, int]:
    """The key, and the spent stock. With one key, a position that spent less can do no less."""
    key = _tableau_key(board, rules) if rules.clearing else _building_key(board, rules)
    stock, waste = size(board, rules.stock), size(board, rules.waste)
    if rules.deals_rows or rules.draw == 0:
        return key + mix(_TALON + stock), 0
    redeals = board[rules.stock].redeals if rules.passes else 0
    if rules.clearing and not rules.pairs:
        return _with_waste_order(board, rules, key, turns_singly)

    # The stock's cards keep their order, so it is enough to know which are left.
    for pile in range(rules.stock, rules.home):
        card = link(board, pile)
        while card != pile:
            key += mix(_TALON + card)
            card = link(board, card)
    if turns_singly:
        return key + mix(_TURNED + waste), redeals
    if waste % rules.draw:  # no later pass stops here
        return key + mix(_TURNED + (redeals << _PASS_SHIFT) + waste % rules.draw), waste
    return key, ((redeals << _PASS_SHIFT) + waste if rules.passes else 0)


@helper
def _with_waste_order(board: Board, rules: Rules, key: int, turns_singly: bool) -> tuple[int, int]:
    """Where cards are played on the waste, a later pass depends on their order."""
    stock, top = size(board, rules.stock), link(board, rules.waste)
    if rules.passes == 1 and not turns_singly:
        return key + mix(_TURNED + (stock % rules.draw << 8) + board[top].rank), -stock
    key += _pile_key(board, rules, link(board, rules.stock), _TALON)
    if is_last_pass(board, rules):
        return key + mix(_TURNED + board[top].rank), 0
    redeals = board[rules.stock].redeals if rules.passes else 0
    return key + _pile_key(board, rules, top, _HOME), redeals


@helper
def _tableau_key(board: Board, rules: Rules) -> int:
    key = 0
    for pile in range(rules.columns):
        key = key * _MULTIPLIER + mix(link(board, pile))
    return mix(key)


@helper
def _building_key(board: Board, rules: Rules) -> int:
    """The foundations follow from the other cards, unless sequences can come back from them."""
    key, distinct, fluid = 0, columns_to_deal_on(board, rules), is_fluid(board, rules)
    for column in range(rules.columns):
        card = link(board, column)
        if card == column:
            continue
        while fluid and lifts_with(board, rules, card, link(board, card)):
            key += mix(_BUILT + _code(board, card))
            card = link(board, card)
        can_return = rules.any_fills or board[card].rank == KING - 1
        if fluid and can_return and link(board, card) == column:
            kind = _code(board, card) & (63 if rules.in_suit else 31 if rules.alternate else 15)
            key += mix(_BUILT + _code(board, card)) + mix(_FLOOR + kind)
        else:
            key += _pile_key(board, rules, card, _COLUMN + min(column, distinct))
    for cell in range(rules.columns, rules.stock):
        if link(board, cell) != cell:
            key += mix(_CELL + _code(board, link(board, cell)))
    if rules.collects and rules.take_back:
        key += _pile_key(board, rules, link(board, rules.home), _HOME)
    return key


@helper
def _pile_key(board: Board, rules: Rules, card: int, start: int) -> int:
    """The key of a card and all that is under it, in order."""
    key, mask = mix(start), 15 if rules.clearing else 127
    while card >= rules.first_card:
        key = (key ^ key >> 29) * _MULTIPLIER + (_code(board, card) & mask) + 1
        card = link(board, card)
    return mix(key)


@helper
def _code(board: Board, card: int) -> int:
    """From the lowest bits: the rank, the colour, the suit within it, and whether face down."""
    return int(board[card].rank | board[card].suit << 4 | board[card].hidden << 6)
