"""How a player's own runs went, with their places on the boards."""

import datetime

from django.db.models import F, QuerySet
from pydantic import BaseModel, Field

from accounts.models import Player
from games.common import days
from games.dailies.contest import DailyContest
from games.medals import awards
from games.models import Daily, Run
from games.models.run import GAME_COLUMNS
from games.runs import ranking, verifying
from leaderboards.boards import ranks
from leaderboards.profiles import streaks
from leaderboards.seasons import months


class Outcome(BaseModel):
    run: str
    kind: str = Field(description="The kind of contest: `daily`, `duel` or `race`.")
    game: str
    date: datetime.date | None = Field(description="The daily's; null for a duel or a race.")
    status: Run.Status
    finished_at: datetime.datetime | None
    ms: int | None
    moves: int | None
    assisted: bool
    copied: bool = Field(default=False, description="It is `assisted` for following a shown line.")
    rank: int | None = None
    total: int | None = None
    percentile: int | None = Field(
        default=None, description="The share of the other winners that it beat; 100 if alone."
    )
    award: awards.Award | None = Field(
        default=None, description="Null unless it is a win of a daily that may earn a medal."
    )


class MonthProgress(BaseModel):
    days: int = Field(default=0, description="The days that the caller has completed.")
    next_trophy: int | None = Field(
        default=None, description="The days that the next trophy needs, if one can still be won."
    )


class OwnDaily(BaseModel):
    me: Outcome | None = Field(default=None, description="The caller's run, once it has begun.")
    unranked: ranking.Reason | None = Field(
        description="Why the caller's win is not ranked or, before one, why it would not be."
    )
    streak: int = Field(default=0, description="The overall streak that this win brought.")
    freezes: int = Field(default=0, description="How many the caller holds now.")
    month: MonthProgress = Field(default=MonthProgress(), description="Of the deal's month.")
    is_guest: bool = True
    is_hidden: bool = False
    verified: bool = False
    unverified: verifying.Unverified | None = Field(
        default=None, description="What keeps the tick from a ranked win, while its board is open."
    )


def outcomes(runs: QuerySet[Run]) -> list[Outcome]:
    """Describes the runs, in three queries however many there are."""
    own_fields = "status", "finished_at", "ms", "moves", "assisted"
    rows = runs.values(
        "pk", "key", "daily__date", *GAME_COLUMNS, *own_fields, copied=F("is_copied")
    )
    places = ranks.places(row["pk"] for row in rows)
    earned = awards.of([row["pk"] for row in rows])
    found = []
    for row in rows:
        kind, game = next(
            (kind, row[column])
            for kind, column in zip(Run.CONTESTS, GAME_COLUMNS, strict=True)
            if row[column]
        )
        outcome = Outcome.model_validate(
            {**row, "run": row["key"], "kind": kind, "game": game, "date": row["daily__date"]}
        )
        outcome.award = earned.get(row["pk"])
        if place := places.get(row["pk"]):
            outcome.rank, outcome.total = place.rank, place.total
            outcome.percentile = place.percentile
        found.append(outcome)
    return found


def own_daily(daily: Daily, player: Player | None, is_brief: bool = False) -> OwnDaily:
    """With `is_brief`, the month and the freezes are left out until the player has begun."""
    contest = DailyContest(daily)
    if player is None:
        return OwnDaily(unranked=contest.obstacle_for(None, None), month=_month(None, daily))
    begun = player.runs.filter(daily=daily, is_spare=False, started_at__isnull=False)
    run = begun.defer("log").first()
    own = OwnDaily(unranked=None, is_guest=player.is_guest, is_hidden=player.is_hidden)
    streak = streaks.Streak()
    if run or not is_brief:
        streak = streaks.overall(player)
        own.month, own.freezes = _month(player, daily), streak.freezes
    if run:
        own.me = next(iter(outcomes(begun)), None)
    if run and run.status == Run.Status.WON:
        own.unranked = ranking.why_unranked(run.pk)
        own.streak = streak.current if daily.date == days.today() else streak_of(run, daily)
        if not own.unranked:
            obstacle = verifying.why_not(run)
            own.verified, own.unverified = not obstacle, None if contest.is_closed else obstacle
    else:
        own.unranked = contest.obstacle_for(player, run.started_at if run else None)
    return own


def _month(player: Player | None, daily: Daily) -> MonthProgress:
    month = months.of(player, daily.date)
    return MonthProgress(days=month.days, next_trophy=month.next_trophy)


def streak_of(win: Run, daily: Daily) -> int:
    """The streak as it stood on the deal's day, so that an old result keeps its figure."""
    is_counted = win.timing != Run.Timing.ARCHIVE
    return streaks.overall(win.player, until=daily.date).current if is_counted else 0
