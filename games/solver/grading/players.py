"""Simulated players for grading. They never undo, and never look at a face-down card."""

from dataclasses import dataclass

import numpy as np

from games.engine import Position
from games.solver.board.encoding import (
    SPOT_BITS,
    SPOT_MASK,
    TURN,
    Board,
    Line,
    Rules,
    encode_board,
    encode_rules,
)
from games.solver.board.moves import NO_MOVE, list_moves, most_moves, safe_move
from games.solver.board.playing import can_turn, cards_left, copy_board, play, size
from games.solver.grading.move_scores import score
from games.solver.jit import entry, helper

_MOST_MOVES = 600
_MULTIPLIER, _INCREMENT = 6364136223846793005, 1442695040888963407  # Knuth's 64-bit generator


@dataclass(frozen=True)
class Player:
    """Plays the move with the highest `skill` × score + a random number below `randomness`."""

    skill: int
    randomness: int


RANDOM = Player(skill=0, randomness=1000)
CASUAL = Player(skill=1, randomness=60)
CAREFUL = Player(skill=1, randomness=15)


@dataclass(frozen=True)
class Results:
    win_rate: float
    progress: float  # the mean share of the cards that were cleared or, in Spider, joined in suit


def play_games(position: Position, player: Player, games: int) -> Results:
    """Plays the position that many times. The same position and player give the same results."""
    start, rules = encode_board(position), encode_rules(position.variant)
    moves = np.empty(most_moves(start, rules), np.int64)
    tried = np.zeros((len(start), len(start)), np.int64)
    wins, unsorted = _play_games(
        start, start.copy(), rules, player.skill, player.randomness, games, moves, tried
    )
    return Results(wins / games, 1 - unsorted / (games * len(position.deck)))


@entry
def _play_games(
    start: Board,
    board: Board,
    rules: Rules,
    skill: int,
    randomness: int,
    games: int,
    moves: Line,
    tried: Line,
) -> tuple[int, int]:
    wins = unsorted = chance = stretch = 0
    for _ in range(games):
        copy_board(start, board)
        left, idle_turns = -1, 0
        for _ in range(_MOST_MOVES):
            # To prevent loops, no card goes to one spot twice until a card leaves or is dealt.
            if left != cards_left(board, rules) + size(board, rules.stock) * rules.deals_rows:
                left = cards_left(board, rules) + size(board, rules.stock) * rules.deals_rows
                stretch += 1
            if left == 0:
                wins += 1
                break
            move = safe_move(board, rules)
            if move == NO_MOVE:
                best = -(1 << 30)
                for index in range(list_moves(board, rules, moves)):
                    option = moves[index]
                    if tried[option >> SPOT_BITS, _place(rules, option)] == stretch:
                        continue
                    chance = chance * _MULTIPLIER + _INCREMENT
                    worth = score(board, rules, option) if skill else 0
                    worth += (chance >> 33 & 0xFFFFFF) * randomness >> 24
                    if worth > best:
                        move, best = option, worth
                talon = size(board, rules.stock) + size(board, rules.waste)
                is_poor = best < skill * randomness // 2
                if is_poor and idle_turns <= 2 * talon and can_turn(board, rules):
                    move = TURN
            if move == NO_MOVE:
                break
            if move == TURN:
                idle_turns += not rules.deals_rows
            else:
                idle_turns = 0
                tried[move >> SPOT_BITS, _place(rules, move)] = stretch
            play(board, rules, move)
        unsorted += _unsorted(board, rules)
    return wins, unsorted


@helper
def _place(rules: Rules, move: int) -> int:
    """A move's spot, with all cells counted as one spot and all empty columns as another."""
    spot = move & SPOT_MASK
    if spot >= rules.stock:
        return spot
    return 0 if spot < rules.columns else 1


@helper
def _unsorted(board: Board, rules: Rules) -> int:
    count = cards_left(board, rules)
    if rules.collects:
        for card in range(rules.first_card, len(board)):
            node, below = board[card], board[board[card].link]
            is_open = node.pile < rules.columns and not below.hidden
            count -= is_open and node.parent_rank == below.rank and node.suit == below.suit
    return count
