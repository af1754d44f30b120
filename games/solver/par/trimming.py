"""Removes the moves that a winning line does not need.

A move names cards, not piles, so the rest of a line can still be played once a move is removed.
"""

from games.solver.board.encoding import SPOT_BITS, SPOT_MASK, TURN, Board, Line, Rules
from games.solver.board.moves import (
    NO_MOVE,
    column_takes,
    first_gaps,
    lifts_with,
    steps_from_home,
)
from games.solver.board.playing import can_turn, cards_left, copy_board, link, pile_of, play
from games.solver.jit import entry, helper

_MOST_PASSES = 8
_MOST_MISSES = 12
_FAILED = 1 << 30


def trim(board: Board, rules: Rules, line: Line) -> Line:
    if rules["clearing"]:  # every move but a turn of the stock removes a card for good
        return line
    line = line.copy()
    for _ in range(_MOST_PASSES):
        length = _trim_once(board.copy(), board.copy(), rules, line, line.copy())
        if length == len(line):
            break
        line = line[:length]
    return line


@entry
def _trim_once(board: Board, trial: Board, rules: Rules, line: Line, played: Line) -> int:
    """Try the line without each move, and with each card sent straight to its next spot."""
    done, length = 0, len(line)
    while done < length:
        at = done
        while line[at] == TURN and not rules.deals_rows and at + 1 < length:
            at += 1
        move, direct = line[at], NO_MOVE
        for later in range(length - 1, at, -1):
            if line[later] >> SPOT_BITS == move >> SPOT_BITS:
                direct = line[later]
        count = _FAILED
        for attempt in range(4):
            line[at] = direct if attempt & 1 else NO_MOVE
            copy_board(board, trial)
            count = _follow(trial, rules, line[done:length], played, attempt >= 2)
            if count != _FAILED:
                break
        line[at] = move
        if count == _FAILED:
            for step in range(done, at + 1):
                play(board, rules, line[step])
            done = at + 1
        else:
            for step in range(count):
                line[done + step] = played[step]
            length = done + count
    return length


@helper
def _follow(board: Board, rules: Rules, planned: Line, played: Line, improvises: bool) -> int:
    """Plays those `planned` moves that are legal. Returns their count if that is a shorter win."""
    count = misses = 0
    for intended in planned:
        if intended == NO_MOVE or (intended == TURN and not rules.deals_rows):
            continue
        move = TURN if intended == TURN else _adapt(board, rules, intended, improvises)
        if move == NO_MOVE:
            misses += 1
            if misses > _MOST_MISSES:
                return _FAILED
            continue
        card = move >> SPOT_BITS
        while True:
            # The stock is turned only when a card in it is wanted.
            is_waiting = (
                move != TURN
                and rules.stock <= board[card].pile <= rules.waste
                and link(board, rules.waste) != card
            )
            step = TURN if is_waiting else move
            if count + 1 >= len(planned) or (step == TURN and not can_turn(board, rules)):
                return _FAILED
            play(board, rules, step)
            played[count] = step
            count += 1
            if not is_waiting:
                break
    return count if cards_left(board, rules) == 0 else _FAILED


@helper
def _adapt(board: Board, rules: Rules, intended: int, improvises: bool) -> int:
    """The legal form of a planned move, ignoring stock turns. `improvises` allows any column."""
    card, spot = intended >> SPOT_BITS, intended & SPOT_MASK
    source, below = pile_of(board, card), link(board, card)
    is_there = below == spot or (spot < rules.columns and below < rules.columns)
    if is_there or not _can_lift(board, rules, card):
        return NO_MOVE
    is_alone = source >= rules.columns or link(board, source) == card
    if rules.home <= spot < rules.first_card:
        is_next = source < rules.home and steps_from_home(board, rules, card) == 0
        return intended if is_alone and is_next else NO_MOVE

    gap, cell = first_gaps(board, rules)
    if rules.columns <= spot < rules.stock:
        if rules.columns <= source < rules.stock:
            return NO_MOVE
        if is_alone and cell >= 0:
            return card << SPOT_BITS | cell
    else:
        if spot < rules.columns and link(board, spot) != spot and gap >= 0:
            spot = gap
        column = pile_of(board, spot)
        is_open = column < rules.columns and link(board, column) == spot
        if is_open and column_takes(board, rules, card, column):
            return card << SPOT_BITS | spot
    return _any_column(board, rules, card) if improvises else NO_MOVE


@helper
def _can_lift(board: Board, rules: Rules, card: int) -> bool:
    """Whether a card can be picked up, if need be once the stock has been turned."""
    source = pile_of(board, card)
    if rules.stock <= source <= rules.waste:
        return not rules.deals_rows
    node = link(board, source)
    while node != card:
        if not lifts_with(board, rules, node, link(board, node)):
            return False
        node = link(board, node)
    return bool(source < rules.home or rules.take_back)


@helper
def _any_column(board: Board, rules: Rules, card: int) -> int:
    """A move onto a parent, or else into an empty column."""
    move = NO_MOVE
    for column in range(rules.columns):
        spot = link(board, column)
        if (move == NO_MOVE or spot != column) and column_takes(board, rules, card, column):
            move = card << SPOT_BITS | spot
    return move
