"""Says what the stock still allows, which decides the shortcuts that are sound."""

from games.solver.board.encoding import Board, Rules
from games.solver.board.playing import size
from games.solver.jit import helper


@helper
def rows_remain(board: Board, rules: Rules) -> bool:
    return bool(rules.deals_rows and board[rules.stock].link != rules.stock)


@helper
def is_last_pass(board: Board, rules: Rules) -> bool:
    return bool(rules.passes != 0 and board[rules.stock].redeals + 1 >= rules.passes)


@helper
def columns_to_deal_on(board: Board, rules: Rules) -> int:
    """So many columns, from the left, will get cards, and cannot stand in for each other."""
    return int(min(size(board, rules.stock), rules.columns)) if rules.deals_rows else 0


@helper
def is_fluid(board: Board, rules: Rules) -> bool:
    """Whether it does not matter which of its possible parents a sequence lies on.

    That holds if any sequence can cross to a bare parent, or to an empty column, and back. Such a
    move can then wait until the card under it is to go home or to a cell.
    """
    if rules.clearing or rules.collects or rules.wrap or rules.has_beak:
        return False
    if rules.lifts_groups or rules.lifts_one or rules.needs_room:
        return False
    return (rules.in_suit or not rules.lifts_in_suit) and not rows_remain(board, rules)
