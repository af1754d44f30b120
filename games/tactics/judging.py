"""Proves a verdict for every move of a position, and makes it a puzzle if it is a good one."""

from collections import Counter
from collections.abc import Sequence

from games import solver
from games.engine import Move, Position, legal_moves, play
from games.solver.par import tidy
from games.tactics import difficulty
from games.tactics.choices import Choice, can_be_taken_back, choices, safe_move
from games.tactics.puzzle import Puzzle
from games.tactics.refuting import Refutation, refute

MOST_FACE_DOWN, MOST_WAITING = 8, 12
_FEWEST_LOSSES, _MOST_WINS, _MOST_CHOICES = 2, 2, 12
_SECONDS = 0.3
# A search that needs more is dropped, so that a seed gives the same puzzles on any machine.
_MOST_STATES = 20_000

rejected: Counter[str] = Counter()


def quick_solution(position: Position) -> solver.Solution:
    found = solver.search(position, _SECONDS)
    return found if found.states <= _MOST_STATES else solver.Solution("unknown")


def verdicts(position: Position, seconds: float = _SECONDS) -> dict[Move, solver.Solution] | None:
    """The solution after each legal move, or None if one is undecided in `seconds`."""
    found = {}
    for move in legal_moves(position):
        found[move] = solver.solve(play(position, move), seconds)
        if found[move].verdict == "unknown":
            return None
    return found


def can_be_shown(position: Position) -> bool:
    """Whether few enough cards are out of sight for a puzzle to show them all."""
    variant, piles = position.variant, position.piles
    waiting = piles.get("s", ())
    if variant.family == "building" or variant.play == "pairs":
        waiting += piles.get("w", ())
    return len(waiting) <= MOST_WAITING and len(position.face_down - {*waiting}) <= MOST_FACE_DOWN


def good_puzzle(position: Position, moves: Sequence[Move]) -> Puzzle | None:
    """The position, which `moves` led to, as a puzzle that a person can work out."""
    if not can_be_shown(position) or safe_move(position):
        return None
    options = choices(position)
    if not _FEWEST_LOSSES < len(options) <= _MOST_CHOICES:
        rejected["choices"] += 1
        return None
    if any(can_be_taken_back(position, each) for each in options):
        rejected["reversible"] += 1
        return None
    wins: list[Choice] = []
    losses: list[Choice] = []
    for option in options:
        verdict = quick_solution(option.after).verdict
        (wins if verdict == "won" else losses).append(option)
        if verdict == "unknown" or len(wins) > min(
            _MOST_WINS, len(options) // 3 + (len(options) == 5)
        ):
            rejected["wins" if verdict == "won" else verdict] += 1
            return None
    if not wins or not difficulty.is_tempting(position, wins, losses):
        rejected["obvious"] += 1
        return None
    if not all(refute(each.after) for each in losses):
        rejected["long"] += 1
        return None
    return puzzle_of(position, moves)


def puzzle_of(
    position: Position, moves: Sequence[Move], seconds: float = _SECONDS
) -> Puzzle | None:
    """Any position as a puzzle. None unless every move is decided, and one of them wins."""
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
        rating=difficulty.rating(position, options, losses),
    )
