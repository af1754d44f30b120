"""Finds whether a position can be won, with searches that Numba compiles. Imports no Django."""

from games.solver.outcome import Solution, Verdict
from games.solver.solving import FalseProofError, can_solve, search, solve

__all__ = ["FalseProofError", "Solution", "Verdict", "can_solve", "search", "solve"]
