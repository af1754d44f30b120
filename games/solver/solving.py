"""Picks the search for a variant, and has the engine replay every win that it finds."""

from functools import cache
from importlib import import_module
from typing import Protocol, cast

from games.engine import MoveError, Position, Variant, is_won, play_line
from games.solver.board.known_rules import UnknownRuleError, check_known
from games.solver.outcome import Solution

_KERNELS = ("penguin", "in_suit", "freecell", "clearing", "klondike", "yukon", "spider")


class Kernel(Protocol):
    """A module of `games.solver.kernels`."""

    def fits(self, variant: Variant) -> bool:
        """Whether the kernel's moves and pruning are sound for these rules."""

    def search(self, position: Position, seconds: float) -> Solution:
        """Search for at most `seconds` of CPU time, not counting compilation."""


class FalseProofError(RuntimeError):
    """A kernel claimed a win that the engine does not accept."""


def can_solve(variant: Variant) -> bool:
    """True for every valid rule file, unless the engine has a rule that the solver lacks."""
    try:
        check_known(variant)
    except UnknownRuleError:
        return False
    return True


def solve(position: Position, seconds: float = 10.0) -> Solution:
    """Find whether a position can be won. Every card must be known."""
    solution = search(position, seconds)
    if solution.verdict == "won":
        check_proof(position, solution)
    return solution


def search(position: Position, seconds: float) -> Solution:
    """`solve` without the engine's replay of a win, which can cost fifty times the search."""
    if is_won(position):
        return Solution("won")
    return _kernel_for(position.variant).search(position, seconds)


def check_proof(position: Position, solution: Solution) -> None:
    try:
        wins = is_won(play_line(position, solution.moves))
    except MoveError as error:
        raise FalseProofError(f"the {position.variant.slug} line is illegal: {error}") from error
    if not wins:
        raise FalseProofError(f"the {position.variant.slug} line does not win")


@cache
def _kernel_for(variant: Variant) -> Kernel:
    for name in _KERNELS:
        kernel = cast(Kernel, import_module(f"games.solver.kernels.{name}"))
        if kernel.fits(variant):
            return kernel
    return cast(Kernel, import_module("games.solver.general"))
