"""Proves a verdict for every move of a position, and says whether it makes a good puzzle."""

from collections.abc import Callable, Sequence
from itertools import islice

from games import solver
from games.engine import Move, Position, legal_moves, play
from games.solver.par import tidy
from games.tactics import difficulty
from games.tactics.choices import Choice, can_be_taken_back, choices
from games.tactics.puzzle import Puzzle
from games.tactics.refuting import Refutation, refute

_FEWEST_CHOICES, _MOST_CHOICES, _MOST_WINS = 3, 12, 2
# The most that a choice made at random may win.
_BEST_GUESS = 0.4
_QUICK_SECONDS, _PROOF_SECONDS = 0.06, 1.0
# A search that needs more counts as undecided, so that a seed's puzzles do not depend on speed.
_QUICK_STATES = 5_000
_ONE_PACK, _FOR_TWO_PACKS = 52, 5
# A longer column cannot be read on a phone. With two packs, few positions are without one.
_LONGEST_COLUMN = 15


def quick_search(position: Position) -> solver.Solution:
    allowance = 1 if len(position.deck) <= _ONE_PACK else _FOR_TWO_PACKS
    found = solver.search(position, allowance * _QUICK_SECONDS)
    return found if found.states <= allowance * _QUICK_STATES else solver.Solution("unknown")


def verdicts(
    position: Position, seconds: float = _PROOF_SECONDS
) -> dict[Move, solver.Solution] | None:
    """The solution after each legal move, or None if one is undecided in `seconds`."""
    found = {}
    for move in legal_moves(position):
        found[move] = solver.solve(play(position, move), seconds)
        if found[move].verdict == "unknown":
            return None
    return found


def is_a_fork(position: Position, options: list[Choice]) -> bool:
    """Whether there are a few choices, none of which can be taken back."""
    is_few = _FEWEST_CHOICES <= len(options) <= _MOST_CHOICES
    return is_few and not any(can_be_taken_back(position, each) for each in options)


def good_puzzle(position: Position, moves: Sequence[Move]) -> Puzzle | None:
    """The position that `moves` led to, if few choices win and the rest have short refutations."""
    options = choices(position)
    if not is_a_fork(position, options) or not _is_readable(position):
        return None
    # The cheaper test goes first. With one pack, that is the search.
    tests = (_may_win, _is_unrefuted)
    first, second = tests if len(position.deck) <= _ONE_PACK else reversed(tests)
    most = min(_MOST_WINS, int(len(options) * _BEST_GUESS))
    hopeful = _few(options, most, first)
    if not hopeful or any(quick_search(each.after).verdict != "won" for each in hopeful):
        return None
    if any(second(each) for each in options if each not in hopeful):
        return None
    return puzzle_of(position, moves)


def puzzle_of(
    position: Position, moves: Sequence[Move], seconds: float = _PROOF_SECONDS
) -> Puzzle | None:
    """Any position as a puzzle. None unless every move is decided, and a choice wins."""
    solutions = verdicts(position, seconds)
    if solutions is None:
        return None
    options = choices(position)
    real = [move for each in options for move in each.moves]
    wins: dict[str, tuple[str, ...]] = {}
    losses: dict[str, Refutation | None] = {}
    for move in real:
        after = play(position, move)
        if solutions[move].verdict == "won":
            wins[str(move)] = tuple(map(str, tidy(after, solutions[move].moves)))
        else:
            losses[str(move)] = refute(after)
    if not wins:
        return None
    return Puzzle(
        game=position.variant.slug,
        deck=position.deck,
        moves=tuple(map(str, moves)),
        wins=wins,
        idle=tuple(str(move) for move in solutions if move not in real),
        losses=losses,
        rating=difficulty.rating(options, losses),
    )


def _is_readable(position: Position) -> bool:
    longest = max(len(position.piles[name]) for name in position.variant.tableau)
    return longest <= _LONGEST_COLUMN or len(position.deck) > _ONE_PACK


def _few(options: list[Choice], most: int, test: Callable[[Choice], bool]) -> list[Choice]:
    """The choices that pass, or none if more than `most` do."""
    passed = list(islice(filter(test, options), most + 1))
    return passed if len(passed) <= most else []


def _is_unrefuted(choice: Choice) -> bool:
    return refute(choice.after) is None


def _may_win(choice: Choice) -> bool:
    return quick_search(choice.after).verdict != "lost"
