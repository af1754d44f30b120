"""Reads a player's ratings, how they came about, and the score against another player."""

from collections import Counter
from datetime import datetime
from typing import NamedTuple

from django.conf import settings

from accounts.models import Player
from games.models import Duel
from games.models.duel import Side
from games.models.rating import Rating


class Point(NamedTuple):
    at: datetime
    rating: int


class Score(NamedTuple):
    won: int
    lost: int
    drawn: int


def of_player(player: Player | None) -> list[Rating]:
    """A rating for each variant on offer. Where the player has none, it is a newcomer's."""
    own = {rating.game: rating for rating in player.ratings.all()} if player else {}
    return [own.get(game) or Rating(game=game) for game in settings.GAMES]


def points(rating: Rating, most: int = 200) -> list[Point]:
    """The rating after each of its latest duels, the oldest first."""
    counted = rating.sides.filter(is_counted=True).order_by("-ended_at")[:most]
    rows = counted.values_list("ended_at", "rating_after")
    found = [Point(at, value) for at, value in reversed(rows) if at and value is not None]
    # Points may have been given back since the last duel.
    return [*found[:-1], found[-1]._replace(rating=rating.value)] if found else []


def score_between(player: Player, other: Player) -> Score:
    """Their duels as `player` had them, with those that either played against a recorded run."""
    counted = Side.objects.filter(
        is_counted=True, run__duel__isnull=False, rival_run__duel__isnull=False
    )
    own = counted.filter(run__player=player, rival_run__player=other)
    theirs = counted.filter(
        run__player=other, rival_run__player=player, run__duel__kind=Duel.Kind.RECORDED
    )
    mine, their = (Counter(sides.values_list("result", flat=True)) for sides in (own, theirs))
    return Score(
        won=mine["won"] + their["lost"],
        lost=mine["lost"] + their["won"],
        drawn=mine["drawn"] + their["drawn"],
    )
