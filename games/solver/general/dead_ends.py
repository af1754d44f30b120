"""Proves a position lost by playing an easier game, in which no move ever spoils another.

In that game a card that was once bare takes any number of cards for good, so does a column that
was once empty, and the stock's cards are always at hand. Every real line is a line of it too.
"""

from games.engine.cards import KING
from games.solver.board.encoding import Board, Line, Rules
from games.solver.board.moves import lifts_with
from games.solver.board.playing import link
from games.solver.board.shortages import lacks_partners, neighbours_lacking
from games.solver.general.faces import EVERY_SUIT, RANKS, SUIT_BITS, face, faces_at_home, parents
from games.solver.general.phases import is_last_pass
from games.solver.jit import helper

_BEFORE_KING = RANKS >> 1


@helper
def is_dead_end(board: Board, rules: Rules, notes: Line) -> bool:
    if rules.pairs:
        return lacks_partners(board, rules, notes)
    if rules.clearing:
        return is_last_pass(board, rules) and neighbours_lacking(board, rules)[0] > 0
    # In the easier game a cell would take every card.
    if rules.stock > rules.columns or (rules.collects and rules.take_back):
        return False
    return _is_knotted(board, rules)


@helper
def _is_knotted(board: Board, rules: Rules) -> bool:
    """Whether some card can never go home or, where sequences are collected, join its parent."""
    done = faces_at_home(board, rules)
    hosts, has_gap = done if rules.take_back else 0, False
    while True:
        before, is_stuck = (done, hosts, has_gap), False
        for pile in range(rules.home):
            card = link(board, pile)
            is_column = pile < rules.columns
            is_open = pile == rules.stock or not (is_column or is_last_pass(board, rules))
            is_bare = can_lift = True
            riding = 0  # the faces that cannot get off the card, so that it cannot land on them
            while card != pile:
                node, below, own = board[card], link(board, card), face(board, card)
                within_reach = hosts & ~riding if can_lift else 0
                leaves = parents(board, rules, card) & within_reach != 0
                leaves |= can_lift and has_gap and node.rank == KING - 1
                if is_bare and (is_column or leaves or rules.deals_rows):
                    hosts |= own
                if not rules.collects:
                    is_done = is_bare and (done << 1 | EVERY_SUIT) & own != 0
                    leaves |= is_done
                elif node.rank == KING - 1:
                    is_done = True
                    leaves |= done >> SUIT_BITS * node.suit & _BEFORE_KING == _BEFORE_KING
                else:
                    is_joined = is_column and board[below].rank == node.rank + 1
                    is_done = is_joined and board[below].suit == node.suit
                    is_done |= within_reach & own << 1 != 0
                done |= own * is_done
                is_stuck |= not is_done
                riding = 0 if leaves or is_open or rules.has_twins else riding | own
                is_bare = leaves or is_open
                if rules.lifts_groups and is_column:
                    can_lift = is_bare or (can_lift and not board[below].hidden)
                else:
                    can_lift = is_bare or (can_lift and lifts_with(board, rules, card, below))
                if not (can_lift or rules.collects):
                    is_stuck |= below != pile
                    break
                card = below
            has_gap |= is_column and is_bare
            if has_gap and rules.any_fills:
                return False
        if not is_stuck:
            return False
        if before == (done, hosts, has_gap):
            return True
