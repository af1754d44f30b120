import datetime
import re
from typing import Annotated

from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _
from ninja import Field, Path, Schema, Status

from accounts.models import Player
from accounts.players import current_player, player_or_new_guest
from accounts.security import Problem, Router
from games.challenges import outcomes, taking, tries
from games.challenges.outcomes import Winner
from games.challenges.tries import Try
from games.freeplay.api import KEY, Id, public_deal_or_404
from games.models import FreeGame, Run
from games.replays import ghosts, recordings
from games.replays.api import Ghost
from games.runs.access import name_for

router = Router(tags=["challenges"])

Key = Annotated[str, Path(description="The `by` of the link: a run's id or a free game's key.")]


class Time(Schema):
    name: str | None = Field(description="Null for a player who is hidden.")
    ms: int | None = Field(description="Null if the game was given up.")
    assisted: bool
    coached: bool
    is_late: bool = Field(description="A daily that was not played in time for a rank.")


class FriendsAnswer(Schema):
    first: Time = Field(description="The friend's first try, which decides.")
    better: Time | None = Field(description="Their fastest win, if it came in a later try.")
    winner: Winner


class ChallengeState(Schema):
    game: str
    date: datetime.date | None = Field(description="Null for a free game, which a browser timed.")
    is_own: bool
    win: Time
    ghost: Ghost
    answers: list[FriendsAnswer] = Field(
        description="All for the sender; for a friend, only their own."
    )


class Taking(Schema):
    deal: Id | None = Field(default=None, description="The link's deal, if it is of free play.")


@router.get("/challenges/{key}", response={200: ChallengeState, 404: Problem})
def challenge(request: HttpRequest, key: Key) -> ChallengeState:
    """The time to beat, its ghost, and the outcomes so far. It shows no card."""
    viewer = current_player(request)
    if win := tries.win_for(viewer, key):
        return _describe(viewer, win)
    raise Http404(_gone())


@router.post(
    "/challenges/{key}", response={200: ChallengeState, 202: Problem, 404: Problem, 429: Problem}
)
def take(request: HttpRequest, key: Key, body: Taking) -> ChallengeState | Status[Problem]:
    """Takes a challenge, so that its sender sees the caller's result. Makes a guest if need be.

    202 if a free game's win is not here. The challenge then holds once the win has arrived.
    """
    win = tries.win_for(current_player(request), key)
    if win and body.deal in (None, win.deal.pk):
        friend = player_or_new_guest(request)
        taking.take(friend=friend, win=win)
        return _describe(friend, win)
    if win or body.deal is None or not re.fullmatch(KEY, key):
        raise Http404(_gone())
    deal = public_deal_or_404(body.deal)
    taking.take_early(friend=player_or_new_guest(request), key=key, deal=deal)
    absent = _("The time to beat is not here. If it was set offline, it will come. Play meanwhile.")
    return Status(202, Problem(detail=absent))


def _gone() -> str:
    return _("This challenge is gone, but you can play the deal.")


def _describe(viewer: Player | None, win: Try) -> ChallengeState:
    def time(each: Try) -> Time:
        marks = {"assisted": each.assisted, "coached": each.coached, "is_late": each.is_late}
        return Time(name=name_for(viewer, each.player), ms=each.ms, **marks)

    game = Run.objects.get(key=win.key) if win.daily else FreeGame.objects.get(key=win.key)
    trace = ghosts.trace_of(recordings.of(game))
    return ChallengeState(
        game=win.deal.game,
        date=win.daily.date if win.daily else None,
        is_own=win.player == viewer,
        win=time(win),
        ghost=Ghost(run=win.key, name=name_for(viewer, win.player), is_won=True, **trace._asdict()),
        answers=[
            FriendsAnswer(
                first=time(each.first),
                better=time(each.better) if each.better else None,
                winner=each.winner,
            )
            for each in outcomes.of_link(viewer, win)
            if each.first and each.winner
        ],
    )
