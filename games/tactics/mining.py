"""Finds puzzles, by playing fresh shuffles carelessly but never so that the win is lost."""

from collections.abc import Iterator
from itertools import count
from random import Random

from games.engine import Move, Position, Variant, deal, finishing_moves, play
from games.tactics.choices import choices, key_of, safe_move
from games.tactics.judging import can_be_shown, good_puzzle, quick_solution
from games.tactics.puzzle import Puzzle

_LONGEST_WALK = 300
_SHARE_AT_RANDOM = 0.5


def mine(variant: Variant, seed: str) -> Iterator[Puzzle | None]:
    """Yields puzzles for ever, one at most from a deal, and None after each step that found none."""
    for number in count():
        chance = Random(f"{seed} {variant.slug} {number}")
        opening = deal(variant, tuple(chance.sample(variant.pack, len(variant.pack))))
        for position, moves in _walk(opening, chance):
            yield (puzzle := good_puzzle(position, moves))
            if puzzle:
                break
        yield None


def _walk(position: Position, chance: Random) -> Iterator[tuple[Position, list[Move]]]:
    """The winnable positions of one game, each once, with the moves that led there."""
    win = list(quick_solution(position).moves)
    moves: list[Move] = []
    seen = set()
    while win and len(moves) < _LONGEST_WALK and finishing_moves(position) is None:
        if (key := key_of(position)) not in seen and can_be_shown(position):
            seen.add(key)
            yield position, moves
            if chance.random() < _SHARE_AT_RANDOM and not safe_move(position):
                fresh = [each for each in choices(position) if key_of(each.after) not in seen]
                if fresh:
                    (move, *_), after = chance.choice(fresh)
                    if (found := quick_solution(after)).moves:
                        win = [move, *found.moves]
        moves.append(win.pop(0))
        position = play(position, moves[-1])
