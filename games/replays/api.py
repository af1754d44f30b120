import datetime

from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _
from ninja import Field, Schema

from accounts.players import current_player
from accounts.security import Problem, Router
from games.dailies.api import daily_or_404
from games.models import Run
from games.replays import analysis_api, ghosts, recordings
from games.replays.lookup import ended_game_or_error, open_daily_or_error
from games.runs import access as run_access
from games.runs import store as run_store

router = Router(tags=["replays"])
router.add_router("", analysis_api.router, tags=["analysis"])


class Recording(Schema):
    game: str
    deck: str
    name: str | None = Field(description="Null for the solver, and for a player who is hidden.")
    is_won: bool
    steps: list[str] = Field(description="Every move, `undo` and `restart`, and then the finish.")
    times: list[int] | None = Field(description="The clock at each step in ms, if it is known.")
    ms: int | None = Field(description="The clock at the end.")
    par: int


class Ghost(Schema):
    run: str | None = Field(description="Null for the solver.")
    name: str | None = Field(description="Null for the solver, and for a player who is hidden.")
    is_won: bool
    ms: int = Field(description="The clock at the end.")
    times: list[int] = Field(description="When its progress changed, to the second, in ms.")
    percents: list[int] = Field(description="Its progress from each of those times. It began at 0.")


@router.get("/recordings/{id}", response={200: Recording, 403: Problem, 404: Problem})
def recording(request: HttpRequest, id: str) -> Recording:
    """Every step of an ended run, or of a free game by its key. 403 where it would spoil a deal."""
    game = ended_game_or_error(request, id)
    return _describe(recordings.of(game), run_access.name_for(current_player(request), game.player))


@router.get(
    "/dailies/{game}/{date}/solution", response={200: Recording, 403: Problem, 404: Problem}
)
def solution(request: HttpRequest, game: str, date: datetime.date) -> Recording:
    """The solver's line, for those who have ended their run and, once the ranking closes, all."""
    return _describe(recordings.of_proof(open_daily_or_error(request, game, date).deal), None)


@router.get("/dailies/{game}/{date}/ghosts/{rival}", response={200: Ghost, 404: Problem})
def ghost(request: HttpRequest, game: str, date: datetime.date, rival: str) -> Ghost:
    """The progress of `leader`, `median`, `solver` or an ended run of the daily, with no card."""
    daily, viewer = daily_or_404(game, date), current_player(request)
    if rival == "solver":
        return Ghost(run=None, name=None, is_won=True, **ghosts.of_solver(daily.deal)._asdict())
    if rival in ("leader", "median"):
        run = ghosts.leader(daily) if rival == "leader" else ghosts.median(daily)
        if run is None:
            raise Http404(_("Nobody has won this deal yet."))
    else:
        run = run_store.load(rival) if rival.isalnum() else None
        is_there = run is not None and run.daily == daily and run.is_over
        if run is None or not is_there or (run_access.is_withdrawn(run) and run.player != viewer):
            raise Http404(_("This deal has no such finished run."))
    name, is_won = run_access.name_for(viewer, run.player), run.status == Run.Status.WON
    return Ghost(run=run.key, name=name, is_won=is_won, **ghosts.of_run(run)._asdict())


def _describe(recording: recordings.Recording, name: str | None) -> Recording:
    deal = recording.deal
    return Recording(
        game=deal.game,
        deck=deal.deck,
        name=name,
        is_won=recording.is_won,
        steps=recording.steps,
        times=recording.times,
        ms=recording.ms,
        par=deal.par,
    )
