"""Says which daily wins are verified: vouched for by their player's duels, and not copied."""

from datetime import timedelta
from typing import Literal

from django.db import transaction
from django.db.models import Q
from pydantic import BaseModel, Field

from games.common import days
from games.models import Run
from games.models.rating import DUELS_TO_ESTABLISH, Rating
from games.runs import ranking
from games.runs.fair_play import Sign

_LOOKS_COPIED = Q(is_copied=True) | (Q(signs__contains=Sign.COPIED) & ~Q(review=Run.Review.CLEARED))
# The boards read this, so a ruling changes the tick as it changes the rank.
VERIFIED = Q(is_believable=True) & ~_LOOKS_COPIED

_DUEL_WINS = 20
# A time is believable down to this share of what the best of those duels would have taken.
_SHARE_OF_BEST = 0.75
# A connection can gain or lose this much, however short the game.
_SLACK_MS = 2000


class Unverified(BaseModel):
    obstacle: Literal["copied", "provisional", "unproven"] = Field(
        description="`unproven`: the player has won no duel at a pace near this win's."
    )
    duels_to_go: int = Field(default=0, description="Until the rating is established.")


def is_believable(run: Run) -> bool:
    """Whether the player's rating is established, and their duels show that they can be so fast."""
    assert run.ms is not None
    established = Rating.objects.filter(
        player=run.player_id, game=run.deal.game, duels__gte=DUELS_TO_ESTABLISH
    )
    wins = Run.objects.filter(
        side__rating__in=established, side__is_counted=True, status=Run.Status.WON
    ).exclude(review__in=Run.WITHHELD)
    latest = wins.order_by("-pk").values_list("ms", "duel__deal__par")[:_DUEL_WINS]
    least_ms = least_believable_ms(run.deal.par, [(ms or 0, par) for ms, par in latest])
    return least_ms is not None and run.ms >= least_ms


def least_believable_ms(par: int, duel_wins: list[tuple[int, int]]) -> float | None:
    """Takes the time and the par of each win. Par allows for deals that need more moves."""
    paces = [ms / duel_par for ms, duel_par in duel_wins]
    return _SHARE_OF_BEST * min(paces) * par - _SLACK_MS if paces else None


def look_again(player_id: int, *, after_ruling: bool = False) -> None:
    """Judges the player's wins on the open boards by their duels as they now are.

    Only a ruling on a duel makes a believable win unbelievable. A slow duel takes no tick away.
    """
    since = days.today() - timedelta(days=1)
    waiting = Run.objects.filter(
        player=player_id,
        daily__date__gte=since,
        status=Run.Status.WON,
        timing=Run.Timing.ON_TIME,
        is_believable__in=[False, after_ruling],
    )
    for run in waiting.select_related("daily__deal").defer("log"):
        is_open = run.daily and not days.is_ranking_closed(run.daily.date)
        if is_open and is_believable(run) != run.is_believable:
            with transaction.atomic():
                this_run = Run.objects.filter(pk=run.pk)
                this_run.update(is_believable=not run.is_believable)
                ranking.current().sync(this_run)


def why_not(run: Run) -> Unverified | None:
    """What keeps the tick from a daily win, for its own player."""
    if Sign.COPIED in run.signs and Run.objects.filter(_LOOKS_COPIED, pk=run.pk).exists():
        return Unverified(obstacle="copied")
    if run.is_believable:
        return None
    rating = Rating.objects.filter(player=run.player_id, game=run.deal.game).first() or Rating()
    if rating.is_provisional:
        return Unverified(obstacle="provisional", duels_to_go=rating.duels_to_go)
    return Unverified(obstacle="unproven")
