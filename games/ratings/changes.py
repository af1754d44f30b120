"""Puts a duel into a rating, and takes it out again after a ruling or a ban.

Anyone can make a guest and have it lose or draw. So a provisional rival leaves an established
rating alone, and no live duel proves anything about a provisional one. That has two values: the one
shown follows the results, and the other how the player did against a bot on the same deals. The
second takes over when the rating is established.
"""

from typing import NamedTuple

from games.models.duel import Side
from games.models.rating import START_SIGMA, Rating
from games.ratings.scale import Strength, after_duel

Result = Side.Result


class Effect(NamedTuple):
    """What a duel should do to a rating. Only a result that is won or lost changes a value."""

    is_counted: bool = False
    rated_as: str = Result.OPEN
    early_rated_as: str = Result.OPEN


def effect_of(side: Side, result: str, against_bot: str) -> Effect:
    """The effect of a fair duel. `against_bot` is what the result would be against `side.bot`."""
    if side.was_provisional:
        return Effect(True, against_bot if side.bot else result, result)
    return Effect(True) if side.was_rival_provisional else Effect(True, result, result)


def apply(rating: Rating, side: Side, effect: Effect) -> bool:
    """Replaces the side's earlier effect on the rating, in memory. Says whether it differed."""
    if effect == (side.is_counted, side.rated_as, side.early_rated_as):
        return False
    is_latest = not (side.ended_at and rating.last_duel_at and side.ended_at < rating.last_duel_at)
    rating.mu -= side.change
    rating.early_mu -= side.early_change
    rating.sigma = max(rating.sigma**-2 - side.certainty, START_SIGMA**-2) ** -0.5
    rating.duels -= side.is_counted
    if is_latest:
        side.rating_before = rating.value

    rival = Strength(side.rival_rating + side.rival_edge, side.rival_sigma)
    checked_by = Strength(side.bot.rating, 0) if side.bot else rival
    real = _after(Strength(rating.mu, rating.sigma), checked_by, effect.rated_as)
    early = _after(Strength(rating.early_mu, rating.sigma), rival, effect.early_rated_as)
    side.change, side.early_change = real.mu - rating.mu, early.mu - rating.early_mu
    side.certainty = real.sigma**-2 - rating.sigma**-2
    side.is_counted, side.rated_as, side.early_rated_as = effect

    rating.mu, rating.sigma, rating.early_mu = real.mu, real.sigma, early.mu
    rating.duels += effect.is_counted
    if effect.is_counted and side.ended_at:
        rating.last_duel_at = max(side.ended_at, rating.last_duel_at or side.ended_at)
    # An older duel keeps its place in the rating's history.
    side.rating_after = rating.value if is_latest else round(side.rating_before + side.early_change)
    return True


def _after(own: Strength, rival: Strength, result: str) -> Strength:
    # A draw changes nothing. Otherwise giving up could gain points from a stronger rival.
    if result not in (Result.WON, Result.LOST):
        return own
    return after_duel(own, rival, is_won=result == Result.WON)
