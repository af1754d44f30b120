"""Gives entrants their runs in the open round. They all ask at once, so it is done in groups."""

import math
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from ninja.errors import HttpError

from accounts.models import Player
from games.common.groups import Grouped
from games.models import Run
from games.models.tournament import Entrant, Round, Score, Tournament
from games.tournaments import access, clock, entries

# The director can bring a round forward, so a program is never told to wait for longer.
_LONGEST_WAIT = 10


class TooEarlyError(Exception):
    def __init__(self, opens_at: datetime | None) -> None:
        super().__init__(_("No round is open."))
        seconds = (opens_at - timezone.now()).total_seconds() if opens_at else _LONGEST_WAIT
        self.wait_seconds = min(max(1, math.floor(seconds)), _LONGEST_WAIT)


class _Wish(NamedTuple):
    tournament_id: int
    player_id: int | None
    is_early: bool
    language: str | None


def begin_run(*, player: Player | None, tournament: Tournament, is_early: bool = False) -> Run:
    """The player's run in the open round or, if `is_early`, in the one that is counting down."""
    wish = _Wish(tournament.pk, player.pk if player else None, is_early, translation.get_language())
    outcome = _wishes.do(wish)
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _grant_all(wishes: list[_Wish]) -> list[Run | Exception]:
    outcomes: dict[_Wish, Run | Exception] = {}
    for pk in {wish.tournament_id for wish in wishes}:
        outcomes |= _grant(pk, [wish for wish in wishes if wish.tournament_id == pk])
    return [outcomes[wish] for wish in wishes]


@transaction.atomic
def _grant(tournament_id: int, wishes: list[_Wish]) -> dict[_Wish, Run | Exception]:
    tournament = access.lock(tournament_id)
    round = clock.current(tournament)
    asking = tournament.entrants.filter(player__in=[wish.player_id for wish in wishes])
    entrants = {entrant.player_id: entrant for entrant in asking.filter(is_spare=False)}
    refusals: dict[_Wish, Run | Exception] = {}
    admitted: dict[_Wish, Entrant] = {}
    for wish in wishes:
        try:
            with translation.override(wish.language):
                admitted[wish] = _admit(tournament, round, entrants.get(wish.player_id), wish)
        except (HttpError, TooEarlyError) as refusal:
            refusals[wish] = refusal
    runs = _runs_in(round, set(admitted.values())) if round and admitted else {}
    return refusals | {wish: runs[entrant.pk] for wish, entrant in admitted.items()}


def _admit(
    tournament: Tournament, round: Round | None, entrant: Entrant | None, wish: _Wish
) -> Entrant:
    access.require_unended(tournament)
    if entrant is None or entrant.has_left:
        raise HttpError(403, _("Enter the tournament first."))
    if entrant.is_removed or entrant.is_banned:
        raise entries.removed()
    if round is None or round.opens_at is None:
        raise TooEarlyError(None if tournament.is_paused else tournament.next_at)
    now = timezone.now()
    if round.is_void or now >= round.closes_at or (now < round.opens_at and not wish.is_early):
        raise TooEarlyError(round.opens_at)
    return entrant


def _runs_in(round: Round, entrants: set[Entrant]) -> dict[int, Run]:
    """By entrant. Those who have none get one."""
    had = round.scores.filter(entrant__in=entrants).select_related("run")
    runs = {score.entrant_id: score.run for score in had if score.run}
    new = {
        each: Run(player_id=each.player_id, round=round, started_at=round.opens_at)
        for each in entrants
        if each.pk not in runs
    }
    Run.objects.bulk_create(new.values())
    giver = round.given_by_id if round.is_given else None
    Score.objects.bulk_create(
        Score(round=round, entrant=each, run=run, knew_deal=each.player_id == giver)
        for each, run in new.items()
    )
    for run in runs.values():
        run.round = round  # so that its deal is read once
    return runs | {each.pk: run for each, run in new.items()}


_wishes = Grouped(_grant_all)
