"""Entering and leaving a tournament."""

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _
from ninja.errors import HttpError

from accounts import limits, names
from accounts.models import Player
from games.common import removed_labels
from games.models import Run
from games.models.tournament import Entrant, Tournament
from games.runs import ending
from games.tournaments import access, clock
from games.tournaments.access import NotNowError

MOST_ENTRANTS = 500


def own(tournament: Tournament, player: Player | None) -> Entrant | None:
    return tournament.entrants.filter(player=player, is_spare=False).first() if player else None


def enter(*, player: Player, tournament_id: int, name: str) -> None:
    """Takes a cleaned name. Asked again, it changes only that."""
    if player.is_banned:
        raise HttpError(403, _("You are banned from tournaments."))
    with access.changing(tournament_id) as tournament:
        access.require_unended(tournament)
        entrant = own(tournament, player)
        require_free_name(tournament, name, entrant)
        if entrant is None:
            require_room(tournament)
            place = tournament.entrants.listed().filter(points__gt=0).count() + 1
            entrant = Entrant(tournament=tournament, player=player, place=place)
        elif entrant.is_removed:
            raise removed()
        elif name != entrant.name:
            removed_labels.refuse("entrant", entrant.pk, name)
            limits.spend("renames", player.pk)
        entrant.name, entrant.has_left = name, False
        entrant.save()


def leave(*, player: Player, tournament_id: int) -> None:
    """No round waits for them any more. One who has played stays in the table."""
    with access.changing(tournament_id) as tournament:
        access.require_unended(tournament)
        if (entrant := own(tournament, player)) is None or entrant.is_removed:
            return
        stop_playing(entrant)
        if entrant.scores.exists():
            tournament.entrants.filter(pk=entrant.pk).update(has_left=True)
        else:
            entrant.delete()
        clock.wake(tournament_id)


def stop_playing(entrant: Entrant, reason: ending.Reason = "gave_up") -> None:
    """A run that is still in its countdown is withdrawn, so they can come back to the round."""
    for score in entrant.scores.filter(run__status=Run.Status.PLAYING).select_related("run"):
        assert score.run is not None and score.run.started_at is not None
        if timezone.now() < score.run.started_at:
            score.run.delete()
            score.delete()
        else:
            ending.give_up(score.run.pk, timezone.now(), reason)


def require_room(tournament: Tournament) -> None:
    if tournament.entrants.filter(is_removed=False).count() >= MOST_ENTRANTS:
        raise NotNowError(
            _("This tournament is full: it has %(most)d players.") % {"most": MOST_ENTRANTS}
        )


def require_free_name(tournament: Tournament, name: str, entrant: Entrant | None) -> None:
    others = tournament.entrants.filter(is_removed=False).exclude(pk=entrant.pk if entrant else 0)
    if name and names.label_key(name) in map(
        names.label_key, others.values_list("name", flat=True)
    ):
        raise ValidationError(
            _("Someone here is already called %(name)s. Add an initial.") % {"name": name}
        )


def removed() -> HttpError:
    return HttpError(403, _("You have been removed from this tournament."))
