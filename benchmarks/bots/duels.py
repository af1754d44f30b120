"""The deals that bots duel on, and the arithmetic of their duels."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks.solvers.deals import shuffles
from games.engine import Position, Variant
from games.solver import Solution, can_solve, solve
from games.solver.grading import is_too_easy

Table = NDArray[np.float64]

NO_WIN = np.inf  # in place of a time

_SHUFFLES_PER_DEAL = 100  # a limit, for a variant that is hardly ever won


class Sample(NamedTuple):
    """Which deals to play: how many, from which shuffles, and the solver's time for each."""

    deals: int
    seed: str
    seconds: float


def duel_deals(variant: Variant, sample: Sample) -> Iterator[tuple[Position, Solution]]:
    """Shuffles that could be duels or dailies: proved, and not too easy."""
    most_shuffles = sample.deals * _SHUFFLES_PER_DEAL if can_solve(variant) else 0
    openings = islice(shuffles(variant, sample.seed), most_shuffles)
    solved = ((opening, solve(opening, sample.seconds)) for opening in openings)
    fit = (each for each in solved if each[1].verdict == "won" and not is_too_easy(each[0]))
    return islice(fit, sample.deals)


def wins_between(times: Table) -> Table:
    """How often each bot beat each other, given a row of their times for each deal."""
    wins: Table = (times[:, :, None] < times[:, None, :]).sum(axis=0).astype(float)
    return wins


def predicted(ratings: Table) -> Table:
    """The share of their decided duels that each bot should win against each other."""
    shares: Table = 1 / (1 + 10 ** ((ratings[None, :] - ratings[:, None]) / 400))
    return shares


def likeliest_ratings(wins: Table) -> Table:
    """The ratings that best explain the wins, up to a constant, by Zermelo's iteration."""
    wins = wins + 0.01 * (1 - np.eye(len(wins)))  # so that a bot that never won has a rating
    duels, power = wins + wins.T, np.ones(len(wins))
    for _ in range(500):
        power = wins.sum(axis=1) / (duels / (power[:, None] + power[None, :])).sum(axis=1)
    ratings: Table = 400 * np.log10(power)
    return ratings
