"""A player's day: which of today's deals are theirs, and which comes next."""

import datetime
from collections.abc import Collection
from dataclasses import dataclass

from django.conf import settings

from accounts.models import Player
from games.common import days
from games.common.lead_games import lead_games
from games.models import Run
from leaderboards.profiles.outcomes import Outcome, outcomes

_LATELY = datetime.timedelta(days=7)
_MOST_READ = 150


@dataclass(frozen=True)
class Agenda:
    """`games` are the player's, and `runs` what they have begun today, both by variant."""

    games: list[str]
    runs: dict[str, Outcome]
    is_newcomer: bool

    @property
    def done(self) -> list[Outcome]:
        runs = (self.runs[game] for game in self.games if game in self.runs)
        return [run for run in runs if run.status != Run.Status.PLAYING]

    @property
    def to_do(self) -> list[str]:
        """A run in progress first, since its clock is running."""
        done = {run.game for run in self.done}
        left = (game for game in self.games if game not in done)
        return sorted(left, key=lambda game: game not in self.runs)


def of(player: Player | None, ready: Collection[str]) -> Agenda:
    """`ready` are the variants that have a deal today. One without is on nobody's agenda."""
    runs, usual = {}, set()
    if player:
        begun = player.runs.filter(started_at__isnull=False, is_spare=False)
        runs = {run.game: run for run in outcomes(begun.filter(daily__date=days.today()))}
        usual = _usual_games(player)
    own = (usual or set(lead_games())) | runs.keys()
    games = [game for game in settings.GAMES if game in own and game in ready]
    return Agenda(games, runs, is_newcomer=not usual and not runs)


def _usual_games(player: Player) -> set[str]:
    """The variants of the last week before today in which they played, however long ago."""
    midnight = days.ends_at(days.today() - datetime.timedelta(days=1))
    # The ids are in an index. Sorting by time would read every game that they have played.
    latest = player.runs.filter(daily__isnull=False).order_by("-pk").values("pk")[: 2 * _MOST_READ]
    sources = (
        (Run.objects.filter(pk__in=latest), "started_at", "daily__game"),
        (player.free_games.all(), "received_at", "deal__game"),
    )
    earlier = [
        rows.filter(**{f"{when}__lt": midnight, f"{game}__in": settings.GAMES})
        .order_by("-pk")
        .values_list(when, game)[:_MOST_READ]
        for rows, when, game in sources
    ]
    played = [row for rows in earlier for row in rows]
    last = max((when for when, _ in played), default=midnight)
    return {game for when, game in played if when > last - _LATELY}
