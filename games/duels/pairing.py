"""Decides who of the waiting players meet. It does no I/O, and is passed the time."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

# How long a player waits for a live rival, before a recorded run or a bot steps in.
LIVE_WAIT = timedelta(seconds=2.5)
# Ratings are "about the same" within this, plus their uncertainties.
_NEAR = 150


class Seeker(NamedTuple):
    player_id: int
    game: str
    asked_at: datetime
    rating: int
    sigma: float
    is_provisional: bool
    is_banned: bool = False


class Pairing(NamedTuple):
    pairs: list[tuple[Seeker, Seeker]]
    # Those who have waited long enough. Everyone else goes on waiting.
    alone: list[Seeker]


def pair(seekers: Iterable[Seeker], now: datetime) -> Pairing:
    """The result does not depend on the order of `seekers`."""
    left = sorted(seekers, key=lambda one: (one.game, one.rating, one.asked_at, one.player_id))
    pairs: list[tuple[Seeker, Seeker]] = []
    # Like meets like first, since a provisional rival leaves an established rating alone.
    for kinds in ({False}, {True}, {False, True}):
        found = _neighbours([s for s in left if s.is_provisional in kinds and not s.is_banned])
        taken = {seeker for both in found for seeker in both}
        left = [seeker for seeker in left if seeker not in taken]
        pairs += found
    pairs.sort(key=lambda both: min(seeker.asked_at for seeker in both))
    return Pairing(pairs, [seeker for seeker in left if now - seeker.asked_at >= LIVE_WAIT])


def _neighbours(in_order: list[Seeker]) -> list[tuple[Seeker, Seeker]]:
    """Pairs players who are next to each other in rating, the closest first."""
    near = [
        (low, high)
        for low, high in pairwise(in_order)
        if low.game == high.game and high.rating - low.rating <= _NEAR + low.sigma + high.sigma
    ]
    pairs, taken = [], set[Seeker]()
    for both in sorted(near, key=lambda both: both[1].rating - both[0].rating):
        if taken.isdisjoint(both):
            pairs.append(both)
            taken.update(both)
    return pairs + _neighbours([one for one in in_order if one not in taken]) if pairs else []
