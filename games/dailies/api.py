import datetime

from django.conf import settings
from django.http import Http404, HttpRequest
from django.middleware.csrf import get_token
from django.utils import timezone
from ninja import Field
from ninja.decorators import decorate_view
from pydantic import BaseModel

from accounts.models import Player
from accounts.players import current_player
from accounts.security import Problem, Router
from games.common import days
from games.common.rush import same_for_strangers
from games.dailies import contest, newcomers, schedule
from games.engine import get_variant
from games.models import Daily
from games.models.deal import LOST_RULES, LostRulesError
from games.runs.api import OpenedRun, describe_opened, require_rank

router = Router(tags=["dailies"])


# Not a Ninja `Schema`, which would double the cost of this, the busiest route.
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


def daily_or_404(game: str, date: datetime.date, player: Player | None = None) -> Daily:
    try:
        return schedule.published(game, date, player)
    except schedule.NoDailyError as error:
        raise Http404(str(error)) from error


def describe_today() -> Today:
    now = timezone.now()
    day = days.day_of(now)
    offered = schedule.facts_of(day)
    offers = [_offer(game, offered.get(game)) for game in settings.GAMES]
    return Today(date=day, ends_at=days.ends_at(day), now=now, games=offers)


def _offer(game: str, facts: schedule.Facts | None) -> Offer:
    known = (facts or schedule.Facts())._asdict()
    return Offer(game=game, name=get_variant(game).name, ready=facts is not None, **known)


@router.get("/today", response=Today)
@decorate_view(same_for_strangers)
def today(request: HttpRequest) -> Today:
    """Today's challenges, without their cards. Sets the `csrftoken` cookie."""
    get_token(request)
    return describe_today()


@router.post(
    "/dailies/{game}/{date}/run",
    response={200: OpenedRun, 404: Problem, 409: Problem, 429: Problem},
)
def open_run(
    request: HttpRequest, game: str, date: datetime.date, ranked: bool = False
) -> OpenedRun:
    """The caller's one run of a daily. Makes a guest if need be. The socket starts the clock.

    With `ranked`, a new run that could not be ranked is refused with 409, here and by its socket.
    """
    player = current_player(request)
    daily = daily_or_404(game, date, player)
    if daily.deal.rules_digest == LOST_RULES:
        raise LostRulesError
    if ranked:
        require_rank(contest.DailyContest(daily), player)
    if player is None:
        return describe_opened(newcomers.enter(request, daily), ranked)
    run = contest.enter(player=player, daily=daily)
    run.daily = daily
    return describe_opened(run, ranked)
