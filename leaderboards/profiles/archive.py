"""The dailies of earlier days, each with its winner and the viewer's own run."""

import datetime
from collections import Counter

from django.conf import settings
from django.db.models import Min, QuerySet
from pydantic import BaseModel, Field

from accounts.models import Player
from games.common import days
from games.models import Daily, Run
from leaderboards.boards import ranks
from leaderboards.profiles.months import days_of
from leaderboards.profiles.outcomes import Outcome, outcomes
from leaderboards.seasons.months import Month


class Winner(BaseModel):
    name: str
    ms: int
    run: str
    total: int = Field(description="The number of runs on the board.")


class PastDaily(BaseModel):
    game: str
    date: datetime.date
    grade: int
    par: int
    title: str
    void_reason: str
    winner: Winner | None
    me: Outcome | None


def of_month(game: str, month: datetime.date, viewer: Player | None) -> list[PastDaily]:
    """The latest first."""
    return _describe(_past().filter(game=game, date__in=days_of(month)).order_by("-date"), viewer)


def of_day(day: datetime.date, viewer: Player | None) -> list[PastDaily]:
    found = _describe(_past().filter(date=day), viewer)
    return sorted(found, key=lambda daily: settings.GAMES.index(daily.game))


def games_of(month: datetime.date) -> list[str]:
    """The variants that have an earlier daily in that month."""
    found = set(_past().filter(date__in=days_of(month)).values_list("game", flat=True))
    return [game for game in settings.GAMES if game in found]


def deals_to_make_up(
    player: Player | None, month: Month, game: str | None
) -> dict[datetime.date, str]:
    """For each day that can be made up, a variant that the player has not ended on it.

    A game that they have begun comes first, then `game`, then the one that they play most.
    """
    wanted = list(filter(month.can_make_up, days_of(month.first)))
    if not wanted:
        return {}
    runs = player.runs.filter(daily__date__gte=month.first) if player else Run.objects.none()
    rows = runs.exclude(started_at=None).values_list("daily__date", "daily__game", "status")
    status = {(day, slug): state for day, slug, state in rows.filter(is_spare=False)}
    habits = Counter(slug for _, slug in status)

    def appeal(deal: tuple[datetime.date, str]) -> tuple[bool, bool, int, int]:
        return deal in status, deal[1] == game, habits[deal[1]], -settings.GAMES.index(deal[1])

    offered = _past().filter(date__in=wanted, void_reason="").values_list("date", "game")
    playable = (each for each in offered if status.get(each) in (None, Run.Status.PLAYING))
    return dict(sorted(playable, key=appeal))


def first_day() -> datetime.date:
    first: datetime.date | None = Daily.objects.aggregate(first=Min("date"))["first"]
    return first or days.today()


def _past() -> QuerySet[Daily]:
    return Daily.objects.filter(date__lt=days.today(), game__in=settings.GAMES)


def _describe(dailies: QuerySet[Daily], viewer: Player | None) -> list[PastDaily]:
    rows = list(dailies.select_related("deal").defer("deal__deck", "deal__proof"))
    leaders = ranks.leaders(daily.pk for daily in rows)
    begun = Run.objects.filter(player=viewer, daily__in=rows, started_at__isnull=False)
    # After a merge there may be two, and the one on the board is then the one to show.
    own = outcomes(begun.order_by("-is_spare")) if viewer else []
    mine = {(run.game, run.date): run for run in sorted(own, key=lambda run: bool(run.rank))}
    return [
        PastDaily(
            game=daily.game,
            date=daily.date,
            grade=daily.deal.grade,
            par=daily.deal.par,
            title=daily.title,
            void_reason=daily.void_reason,
            winner=Winner(**leaders[daily.pk]._asdict()) if daily.pk in leaders else None,
            me=mine.get((daily.game, daily.date)),
        )
        for daily in rows
    ]
