import datetime
from typing import Annotated

from django.conf import settings
from django.http import Http404, HttpRequest
from ninja import Field, Path, Query

from accounts.players import current_player
from accounts.security import Problem, Router
from games.dailies.api import daily_or_404
from games.medals import times
from leaderboards.profiles import archive, history, months, outcomes

router = Router(tags=["profile"])

Month = Annotated[str, Path(pattern=months.PATTERN, description="Such as 2027-01.")]


class DailyPage(outcomes.OwnDaily):
    grade: int
    par: int
    title: str
    void_reason: str = Field(description="Empty unless a curator has voided the day.")
    medals: times.Times | None = Field(description="Null until a worker has reckoned them.")


def _check_game(game: str | None) -> None:
    if game is not None and game not in settings.GAMES:
        raise Http404(f"This site has no game called {game[:32]!r}.")


@router.get("/dailies/{game}/{date}", response={200: DailyPage, 404: Problem})
def own_daily(request: HttpRequest, game: str, date: datetime.date) -> DailyPage:
    """A daily without its cards, its medal times, and the caller's place, medal and streak."""
    daily = daily_or_404(game, date, current_player(request))
    return DailyPage(
        **dict(outcomes.own_daily(daily, current_player(request))),
        grade=daily.deal.grade,
        par=daily.deal.par,
        title=daily.title,
        void_reason=daily.void_reason,
        medals=times.of(daily),
    )


@router.get("/me/profile", response=history.Profile)
def profile(request: HttpRequest) -> history.Profile:
    """The caller's streaks, medals and best times, overall and by variant."""
    return history.profile(current_player(request))


@router.get("/me/calendar/{month}", response={200: list[history.CalendarDay], 404: Problem})
def calendar(
    request: HttpRequest, month: Month, game: str | None = None
) -> list[history.CalendarDay]:
    """The dailies that the caller won on each day of a month, as far as today."""
    _check_game(game)
    return history.calendar(current_player(request), months.read_month(month), game)


@router.get("/me/percentiles", response={200: list[history.Mark], 404: Problem})
def percentiles(request: HttpRequest, game: str | None = None) -> list[history.Mark]:
    """The percentiles of the caller's latest 120 ranked wins, oldest first."""
    _check_game(game)
    return history.percentiles(current_player(request), game)


@router.get("/me/runs", response={200: history.RecentRuns, 404: Problem})
def recent_runs(
    request: HttpRequest,
    game: str | None = None,
    offset: Annotated[int, Query(ge=0, le=1_000_000)] = 0,
    limit: Annotated[int, Query(ge=1, le=100)] = 20,
) -> history.RecentRuns:
    """The caller's ended runs of dailies, duels and races, the latest first."""
    _check_game(game)
    return history.recent_runs(current_player(request), game, offset, limit)


@router.get("/archive/{game}/{month}", response={200: list[archive.PastDaily], 404: Problem})
def archived_month(request: HttpRequest, game: str, month: Month) -> list[archive.PastDaily]:
    """A variant's dailies of one month before today, with winners and the caller's results."""
    _check_game(game)
    return archive.of_month(game, months.read_month(month), current_player(request))


@router.get("/archive/{date}", response=list[archive.PastDaily])
def archived_day(request: HttpRequest, date: datetime.date) -> list[archive.PastDaily]:
    """The same for every variant on one day. Today and later days have none."""
    return archive.of_day(date, current_player(request))
