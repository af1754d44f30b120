import datetime
from typing import Annotated, Any

from django.conf import settings
from django.http import Http404, HttpRequest
from ninja import Field, Query, Schema

from accounts.players import current_player
from accounts.security import Problem, Router
from games.dailies import schedule
from games.models import Daily
from leaderboards.boards import points
from leaderboards.boards.day_board import Standings, standings
from leaderboards.boards.histogram import TimeBar, histogram
from leaderboards.boards.periods import Period, Span
from leaderboards.leagues import leagues
from leaderboards.models import Among, League, Ordering

router = Router(tags=["leaderboards"])

LeagueKey = Annotated[
    str | None, Field(description="The id of one of the caller's leagues, to count only it.")
]


class Paging(Schema):
    limit: int = Field(100, ge=1, le=100)
    offset: int = Field(0, ge=0, le=1_000_000_000, description="How many entries to skip.")


class Audience(Schema):
    among: Among = Among.EVERYONE
    league: LeagueKey = None

    def chosen(self, request: HttpRequest) -> Among | League:
        return _league(request, self.league) or self.among


class BoardQuery(Audience, Paging):
    order: Ordering = Ordering.TIME


class TableQuery(Paging):
    game: str | None = Field(None, description="One variant, in place of all.")
    league: LeagueKey = None

    def arguments(self, request: HttpRequest, span: Span, date: datetime.date) -> dict[str, Any]:
        """What either kind of table is asked with."""
        _check(settings.GAMES[0] if self.game is None else self.game, date)
        return {
            "period": Period.around(date, span),
            "game": self.game,
            "league": _league(request, self.league),
            "limit": self.limit,
            "offset": self.offset,
            "viewer": current_player(request),
        }


class DayBoard(Standings):
    void_reason: str | None = Field(description="Why the day counts for nothing, if so.")


@router.get("/leaderboards/{game}/{date}", response={200: DayBoard, 404: Problem})
def leaderboard(
    request: HttpRequest,
    game: str,
    date: datetime.date,
    query: Query[BoardQuery],
) -> DayBoard:
    """A page of the day's wins, and the caller's own place however far down it is."""
    _check(game, date)
    board = standings(
        game=game,
        day=date,
        limit=query.limit,
        offset=query.offset,
        order=query.order,
        among=query.chosen(request),
        viewer=current_player(request),
    )
    daily = Daily.objects.none() if board.total else Daily.objects.filter(game=game, date=date)
    return DayBoard(**dict(board), void_reason=next((d.void_reason or None for d in daily), None))


@router.get("/leaderboards/{game}/{date}/histogram", response={200: list[TimeBar], 404: Problem})
def times(
    request: HttpRequest,
    game: str,
    date: datetime.date,
    query: Query[Audience],
) -> list[TimeBar]:
    """How the day's winning times are spread."""
    _check(game, date)
    return histogram(game=game, day=date, among=query.chosen(request))


@router.get("/standings/{span}/{date}", response={200: points.PointsTable, 404: Problem})
def table(
    request: HttpRequest,
    span: Span,
    date: datetime.date,
    query: Query[TableQuery],
) -> points.PointsTable:
    """The points of the week or month around a date.

    A win scores 1, and 1 more for each player that it beat among the first 100 of its board.
    """
    return points.table(**query.arguments(request, span, date))


def _check(game: str, date: datetime.date) -> None:
    if not schedule.has_board(game, date):
        raise Http404("There is no board for that game and day.")


def _league(request: HttpRequest, key: str | None) -> League | None:
    return None if key is None else leagues.visit(request, key)[1]
