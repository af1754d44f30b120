"""Picks the kernel for a variant, and has the engine replay every win that it finds."""

from functools import cache
from importlib import import_module
from typing import Protocol, cast

from games.engine import MoveError, Position, Variant, is_won, play_line
from games.solver.known_rules import is_known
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
    return _kernel_for(variant) is not None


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
    kernel = _kernel_for(position.variant)
    return kernel.search(position, seconds) if kernel else Solution("unknown")


def check_proof(position: Position, solution: Solution) -> None:
    try:
        wins = is_won(play_line(position, solution.moves))
    except MoveError as error:
        raise FalseProofError(f"the {position.variant.slug} line is illegal: {error}") from error
    if not wins:
        raise FalseProofError(f"the {position.variant.slug} line does not win")


@cache
def _kernel_for(variant: Variant) -> Kernel | None:
    if not is_known(variant):
        return None
    kernels = (cast(Kernel, import_module(f"games.solver.kernels.{name}")) for name in _KERNELS)
    return next((kernel for kernel in kernels if kernel.fits(variant)), None)
