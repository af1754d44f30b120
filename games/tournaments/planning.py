"""Makes, changes and cancels a tournament."""

from contextlib import suppress

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from ninja.errors import HttpError

from accounts import limits, names
from accounts.models import Player
from accounts.roles import is_suspended
from games.common import audit_log, removed_labels
from games.models.tournament import LONGEST_NAME, Round, Tournament
from games.tournaments import access, clock, plans, signals, weekly
from games.tournaments.plans import TournamentPlan


def drafted(plan: TournamentPlan) -> tuple[Tournament, list[Round]]:
    """A checked plan as unsaved rows. Raises `ValidationError` with the cause."""
    zone = plans.zone_of(plan)
    starts_at = plans.start_of(plan, zone)
    tournament = Tournament(
        name=names.clean_label(plan.name, LONGEST_NAME),
        starts_at=starts_at,
        next_at=starts_at,
        break_seconds=plan.break_seconds,
        repeats_weekly=plan.repeats_weekly,
        zone=zone,
        is_public=plan.is_public,
    )
    tournament.series = tournament.key
    return tournament, plans.rounds_of(plan)


def create(
    *, player: Player, tournament: Tournament, rounds: list[Round], club: str | None = None
) -> None:
    """Saves what `drafted` gave."""
    if is_suspended(player):
        raise HttpError(403, _("You are banned from tournaments."))
    if tournament.is_public and not access.is_curator(player):
        raise HttpError(403, _("Only a curator can list a tournament for everyone."))
    limits.spend("tournaments", player.pk)
    with transaction.atomic():
        tournament.director = player
        tournament.save()
        _save_rounds(tournament, rounds, player)
        if club:
            signals.planned.send(Tournament, tournament=tournament, player=player, club=club)
        note(tournament, player, "Scheduled")
        clock.wake(tournament.pk)
    clock.advance(tournament.pk)


def found_site_series() -> None:
    with suppress(IntegrityError), transaction.atomic():
        if first := weekly.found_site_series():
            clock.wake(first.pk)


def change(*, player: Player, tournament_id: int, plan: TournamentPlan) -> None:
    """Replaces the plan of one that has not begun. Its entrants stay."""
    draft, rounds = drafted(plan)
    limits.spend("tournaments", player.pk)
    with access.changing(tournament_id) as tournament:
        _require_unbegun(tournament)
        # The site's own weekly one stays unnamed, and so keeps its name in each language.
        if draft.name != tournament.title:
            removed_labels.refuse("tournament", tournament.pk, draft.name)
            tournament.name = draft.name
        for field in ("starts_at", "next_at", "break_seconds", "repeats_weekly", "zone"):
            setattr(tournament, field, getattr(draft, field))
        earlier = {round.number: round for round in tournament.rounds.all()}
        for round, wanted in zip(rounds, plan.rounds, strict=True):
            _keep_deal(round, earlier, wanted.keeps_deal_of)
        tournament.rounds.all().delete()
        _save_rounds(tournament, rounds, player)
        note(tournament, player, "Changed the plan")
        clock.wake(tournament.pk)
    clock.advance(tournament_id)


def cancel(*, player: Player, tournament_id: int) -> None:
    """Calls off one that has not begun, and with it the weeks to come."""
    with access.changing(tournament_id) as tournament:
        if not tournament.is_cancelled:
            _require_unbegun(tournament)
            _call_off(tournament)
            note(tournament, player, "Cancelled")
    clock.advance(tournament_id)


def set_closed(*, moderator: Player, tournament_id: int, is_closed: bool) -> None:
    """Takes its pages down, or puts them back. Closing also calls off what is left of it."""
    with access.changing(tournament_id) as tournament:
        if is_closed and not tournament.ended_at:
            _call_off(tournament)
        if tournament.is_closed != is_closed:
            audit_log.record(
                by=moderator, subject=tournament, text="Closed" if is_closed else "Reopened"
            )
        tournament.is_closed = is_closed


def _call_off(tournament: Tournament) -> None:
    """Voids the rounds that are not over. Needs `access.changing`."""
    unclosed = tournament.rounds.filter(closed_at=None)
    unclosed.update(is_void=True)
    unclosed.filter(opens_at=None).update(closed_at=timezone.now())
    tournament.is_cancelled, tournament.repeats_weekly = True, False
    clock.wake(tournament.pk)


def note(tournament: Tournament, player: Player, text: str) -> None:
    """What curators do to the site's own tournaments goes in the staff's log."""
    if tournament.is_public:
        audit_log.record(by=player, subject=tournament, text=text)


def _require_unbegun(tournament: Tournament) -> None:
    access.require_unended(tournament)
    if tournament.rounds.exclude(opens_at=None).exists():
        raise access.NotNowError(_("The tournament has begun."))


def _keep_deal(round: Round, earlier: dict[int, Round], own_of: int | None) -> None:
    """No two rounds can keep the same deal, as it is taken out of `earlier`."""
    was = earlier.get(own_of or round.number)
    if round.given_deck or was is None or was.game != round.game:
        return
    if own_of and was.is_given:
        round.given_deck, round.given_by_id, round.grade = was.given_deck, was.given_by_id, None
    elif was.given_deck or was.grade != round.grade:
        return
    round.deal_id = earlier.pop(was.number).deal_id


def _save_rounds(tournament: Tournament, rounds: list[Round], player: Player) -> None:
    for round in rounds:
        round.tournament = tournament
        if round.given_deck and round.given_by_id is None:
            round.given_by = player
    Round.objects.bulk_create(rounds)
