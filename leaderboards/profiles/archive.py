"""The dailies of earlier days, each with its winner and the viewer's own run."""

import datetime

from django.conf import settings
from django.db.models import Min, QuerySet
from pydantic import BaseModel, Field

from accounts.models import Player
from games.common import days
from games.models import Daily, Run
from leaderboards.boards import ranks
from leaderboards.profiles.months import days_of
from leaderboards.profiles.outcomes import Outcome, outcomes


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
