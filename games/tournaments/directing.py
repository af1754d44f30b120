"""What a director can do on the evening. Doing any of it twice is the same as doing it once."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _
from ninja.errors import HttpError

from accounts.models import Player
from games.common.signals import runs_reviewed
from games.models import Run
from games.models.report import Ruling
from games.models.tournament import Round, Tournament
from games.tournaments import access, clock, entries, planning, results
from games.tournaments.access import NotNowError

LONGEST_EXTENDED = 2 * 3600
# After the end, a mishap can be put right for this long. Then the results stand.
_CORRECTIONS = timedelta(days=1)
# So that no process is already timing the runs out.
_MARGIN = timedelta(seconds=1)


def is_final(tournament: Tournament) -> bool:
    return tournament.ended_at is not None and timezone.now() > tournament.ended_at + _CORRECTIONS


def start_now(*, player: Player, tournament_id: int, number: int) -> None:
    """Begins the countdown of that round, if it is the next."""
    with _acting(player, tournament_id, f"Started round {number} early") as tournament:
        access.require_unended(tournament)
        if _round(tournament, number).opens_at:
            return
        if (first := tournament.rounds.filter(closed_at=None).first()) and first.number != number:
            raise NotNowError(_("That round is not the next."))
        tournament.next_at, tournament.is_paused = (
            timezone.now() + clock.countdown(tournament),
            False,
        )


def set_paused(*, player: Player, tournament_id: int, is_paused: bool) -> None:
    """A pause holds back the next round. One that is open goes on."""
    with _acting(player, tournament_id, "Paused" if is_paused else "Resumed") as tournament:
        access.require_unended(tournament)
        if tournament.is_paused and not is_paused and tournament.next_at:
            tournament.next_at = max(
                tournament.next_at, timezone.now() + clock.countdown(tournament)
            )
        tournament.is_paused = is_paused


def extend(*, player: Player, tournament_id: int, number: int, seconds: int) -> None:
    """Sets a longer time limit. It is the whole limit, so that a repeat adds nothing."""
    with _acting(player, tournament_id, f"Gave round {number} {seconds} s") as tournament:
        round = _round(tournament, number)
        is_up = round.opens_at and timezone.now() > round.closes_at - _MARGIN
        if round.closed_at or round.is_void or is_up:
            raise NotNowError(_("That round is over."))
        if not round.seconds <= seconds <= LONGEST_EXTENDED:
            raise ValidationError(_("A round can only be made longer, up to two hours."))
        round.seconds, round.added_seconds = seconds, seconds - round.planned_seconds
        round.save(update_fields=["seconds", "added_seconds"])


def void(*, player: Player, tournament_id: int, number: int) -> None:
    """The round scores nothing. An open one closes, and a coming one is skipped."""
    with _acting(player, tournament_id, f"Voided round {number}") as tournament:
        _require_correctable(tournament)
        round = _round(tournament, number)
        round.is_void = True
        if round.opens_at is None:
            round.closed_at = round.closed_at or timezone.now()
        round.save(update_fields=["is_void", "closed_at"])
        results.recount(tournament)


def set_removed(*, player: Player, tournament_id: int, entrant_id: int, is_removed: bool) -> None:
    """A removed entrant is off the table and out of every round's count, until taken back."""
    text = f"{'Removed' if is_removed else 'Took back'} entrant {entrant_id}"
    with _acting(player, tournament_id, text) as tournament:
        _require_correctable(tournament)
        if (entrant := tournament.entrants.filter(pk=entrant_id).first()) is None:
            raise Http404(_("That player has left the tournament."))
        if entrant.is_removed and not is_removed:
            entries.require_room(tournament)
            entries.require_free_name(tournament, entrant.name, entrant)
        entrant.is_removed = is_removed
        entrant.save(update_fields=["is_removed"])
        results.recount(tournament)
        if is_removed:
            entries.stop_playing(entrant)


@transaction.atomic
def clear(*, player: Player, tournament_id: int, run_key: str) -> None:
    """Lets a held win count. It is stored as a ruling, so that a moderator can undo it."""
    runs = Run.objects.filter(round__tournament=tournament_id, key=run_key)
    if (run := runs.first()) is None:
        raise Http404(_("There is no such run."))
    if run.player_id == player.pk:
        raise HttpError(403, _("Someone else must clear your own run."))
    this_run = Run.objects.filter(pk=run.pk)
    if this_run.filter(review=Run.Review.HELD).update(review=Run.Review.CLEARED):
        Ruling.objects.create(
            action=Ruling.Action.RESTORE,
            moderator=player,
            player_id=run.player_id,
            run=run,
            before=Run.Review.HELD,
            reason="Cleared by the tournament's director.",
        )
        runs_reviewed.send(Run, runs=this_run)


@contextmanager
def _acting(player: Player, tournament_id: int, text: str) -> Iterator[Tournament]:
    with access.changing(tournament_id) as tournament:
        yield tournament
        planning.note(tournament, player, text)
        clock.wake(tournament_id)
    clock.advance(tournament_id)


def _round(tournament: Tournament, number: int) -> Round:
    if (round := tournament.rounds.filter(number=number).first()) is None:
        raise Http404(_("There is no such round."))
    return round


def _require_correctable(tournament: Tournament) -> None:
    if is_final(tournament):
        raise NotNowError(_("The results are final."))
