"""The routes that tell about one run."""

import datetime
from typing import Any

from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _
from ninja import Field, Schema

from accounts.models import Player
from accounts.players import current_player
from accounts.security import CodedError, Problem, Router
from games.models import Run
from games.runs import access, contest, store
from games.runs.contest import Contest

router = Router(tags=["dailies"])


class OpenedRun(Schema):
    id: str
    socket: str = Field(description="The path of the run's WebSocket.")
    status: Run.Status
    rules_digest: str = Field(default="", description="Of the rules that it is played under.")


class FinishedRun(Schema):
    game: str
    date: datetime.date | None = Field(description="The daily's; null for a duel or a race.")
    name: str | None = Field(description="Null for a player who is hidden.")
    status: Run.Status
    deck: str
    moves: list[str] = Field(description="The final line, with the finish that the server played.")
    times: list[int] = Field(description="The run's clock at each move, in ms.")


def describe_opened(run: Run, ranked: bool) -> OpenedRun:
    socket = f"/ws/runs/{run.key}{'?ranked=true' if ranked else ''}"
    return OpenedRun(
        id=run.key, socket=socket, status=Run.Status(run.status), rules_digest=run.deal.rules_digest
    )


def require_rank(wanted: Contest[Any], player: Player | None) -> None:
    """Refuses to begin a run that could not be ranked. One that has begun may go on."""
    if not wanted.has_board or wanted.obstacle_for(player, None) is None:
        return
    begun = wanted.row.runs.exclude(started_at=None)
    if player is None or not begun.filter(player=player).exists():
        raise CodedError(
            409, "unranked", _("That run could no longer be ranked, so it was not begun.")
        )


@router.get("/me/runs/{id}", response={200: OpenedRun, 403: Problem, 404: Problem, 409: Problem})
def own_run(request: HttpRequest, id: str, ranked: bool = False) -> OpenedRun:
    """A run of the caller's, without its cards. It tells why a run's socket does not open."""
    run = store.load(id) if id.isalnum() else None
    if run is None:
        raise Http404(_("There is no such run."))
    if run.player != current_player(request):
        raise CodedError(403, "not_yours", _("That run is another player’s."))
    if ranked:
        require_rank(contest.of(run.contest), run.player)
    return describe_opened(run, ranked)


@router.get("/runs/{id}", response={200: FinishedRun, 403: Problem, 404: Problem})
def finished_run(request: HttpRequest, id: str) -> FinishedRun:
    """A finished run, for those who have ended their own, and for all once the ranking closes."""
    run = access.open_replay(request, id)
    line = store.final_line(run)
    return FinishedRun(
        game=run.deal.game,
        date=run.daily.date if run.daily else None,
        name=access.name_for(current_player(request), run.player),
        status=Run.Status(run.status),
        deck=run.deal.deck,
        moves=[step.text for step in line],
        times=[step.ms for step in line],
    )
