import datetime

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from ninja import Field, Router, Schema
from ninja.errors import HttpError
from pydantic import BaseModel

from accounts.models import Player
from accounts.players import current_player, player_or_new_guest
from accounts.security import AnyoneWithCsrfToken, CodedError, Problem
from games.engine import get_variant
from games.models import Daily, Run
from games.services import dailies, days, ranking, recordings, runs

router = Router(tags=["dailies"])


# Not a `Schema`, whose reading of attributes would be half the cost of the busiest route.
class Offer(BaseModel):
    game: str
    name: str
    ready: bool
    grade: int | None = Field(description="From 1, easy, to 5, hard.")
    par: int | None = Field(description="The number of moves in the solver's line.")
    title: str = Field(description="A curator's name for the day; usually empty.")
    void_reason: str = Field(description="Empty unless the day is voided, and ranks nobody.")


class Today(BaseModel):
    date: datetime.date
    ends_at: datetime.datetime
    now: datetime.datetime
    games: list[Offer]


class OpenedRun(Schema):
    id: str
    socket: str = Field(description="The path of the run's WebSocket.")
    status: Run.Status


class FinishedRun(Schema):
    game: str
    date: datetime.date | None = Field(description="The daily's; null for a race.")
    name: str | None = Field(description="Null for a player who is hidden.")
    status: Run.Status
    deck: str
    moves: list[str] = Field(description="The final line, with the finish that the server played.")
    times: list[int] = Field(description="The run's clock at each move, in ms.")


def daily_or_404(game: str, date: datetime.date) -> Daily:
    try:
        return dailies.published(game, date)
    except dailies.NoDailyError as error:
        raise Http404(str(error)) from error


def ended_run_or_error(request: HttpRequest, key: str) -> Run:
    run = runs.load(key) if key.isalnum() else None
    player = current_player(request)
    if run is None or (runs.is_withdrawn(run) and run.player != player):
        raise Http404(_("There is no such run."))
    if not runs.may_see_cards(player=player, contest=run.contest):
        raise HttpError(403, _("Finish or give up this deal first."))
    if not run.is_over:
        raise HttpError(403, _("The run is not finished."))
    return run


def describe_today() -> Today:
    now = timezone.now()
    day = days.day_of(now)
    offered = dailies.facts_of(day)
    offers = [_offer(game, offered.get(game)) for game in settings.GAMES]
    return Today(date=day, ends_at=days.ends_at(day), now=now, games=offers)


def _offer(game: str, facts: dailies.Facts | None) -> Offer:
    known = (facts or dailies.Facts())._asdict()
    return Offer(game=game, name=get_variant(game).name, ready=facts is not None, **known)


@router.get("/today", response=Today)
def today(request: HttpRequest, response: HttpResponse) -> Today:
    """Today's challenges, without their cards. Sets the `csrftoken` cookie."""
    get_token(request)
    add_never_cache_headers(response)
    return describe_today()


@router.post(
    "/dailies/{game}/{date}/run",
    response={200: OpenedRun, 404: Problem, 409: Problem, 429: Problem},
    auth=AnyoneWithCsrfToken(),
)
def open_run(
    request: HttpRequest, game: str, date: datetime.date, ranked: bool = False
) -> OpenedRun:
    """The caller's one run of a daily. Makes a guest if need be. The socket starts the clock.

    With `ranked`, a new run that could not be ranked is refused with 409, here and by its socket.
    """
    daily = daily_or_404(game, date)
    if ranked:
        _require_rank(daily, current_player(request))
    run = runs.enter(player=player_or_new_guest(request), daily=daily)
    return _opened(run, ranked)


def _opened(run: Run, ranked: bool) -> OpenedRun:
    socket = f"/ws/runs/{run.key}{'?ranked=true' if ranked else ''}"
    return OpenedRun(id=run.key, socket=socket, status=Run.Status(run.status))


def _require_rank(daily: Daily, player: Player | None) -> None:
    if ranking.obstacle(daily, player, None) is None:
        return
    if player is None or not daily.runs.filter(player=player).exclude(started_at=None).exists():
        raise CodedError(
            409, "unranked", _("That run could no longer be ranked, so it was not begun.")
        )


@router.get("/me/runs/{id}", response={200: OpenedRun, 403: Problem, 404: Problem, 409: Problem})
def own_run(
    request: HttpRequest, response: HttpResponse, id: str, ranked: bool = False
) -> OpenedRun:
    """A run of the caller's, without its cards. It tells why a run's socket does not open."""
    add_never_cache_headers(response)
    run = runs.load(id) if id.isalnum() else None
    if run is None:
        raise Http404(_("There is no such run."))
    if run.player != current_player(request):
        raise CodedError(403, "not_yours", _("That run is another player’s."))
    if ranked and run.daily:
        _require_rank(run.daily, run.player)
    return _opened(run, ranked)


@router.get("/runs/{id}", response={200: FinishedRun, 403: Problem, 404: Problem})
def finished_run(request: HttpRequest, response: HttpResponse, id: str) -> FinishedRun:
    """A finished run, for those who have ended their own, and for all once the ranking closes."""
    add_never_cache_headers(response)
    run = ended_run_or_error(request, id)
    line = runs.final_line(run)
    return FinishedRun(
        game=run.deal.game,
        date=run.daily.date if run.daily else None,
        name=recordings.name_for(current_player(request), run.player),
        status=Run.Status(run.status),
        deck=run.deal.deck,
        moves=[step.text for step in line],
        times=[step.ms for step in line],
    )
