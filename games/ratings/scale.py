"""The arithmetic of ratings: openskill's Bradley-Terry model, set to the Elo scale."""

import math
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from games.models.rating import START, START_SIGMA

# A player who is this many points ahead wins ten decided duels for each one lost.
_TENFOLD = 400
# Uncertainty added before each duel, so that a rating can follow a player who improves.
_DRIFT = 10.0

_model = BradleyTerryFull(
    mu=START,
    sigma=START_SIGMA,
    beta=_TENFOLD / math.log(10) / math.sqrt(2),
    tau=_DRIFT,
    # The default damping is meant for many teams. With two, ratings would stay jumpy for long.
    gamma=lambda *_: 1.0,
)


class Strength(NamedTuple):
    mu: float
    sigma: float


def after_duel(own: Strength, rival: Strength, *, is_won: bool) -> Strength:
    teams = [[_model.rating(*own)], [_model.rating(*rival)]]
    [rated], _ = _model.rate(teams, ranks=[0, 1] if is_won else [1, 0])
    return Strength(rated.mu, rated.sigma)


def winners_edge(winner: float, loser: float) -> int:
    """How much better than its player's rating a run is, given that it did not lose its duel.

    It was the better of two runs. Without this, recordings would drag the whole scale down.
    """
    return round(_TENFOLD * math.log10(1 + 10 ** ((loser - winner) / _TENFOLD)))
