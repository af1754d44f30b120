"""Finds and locks a tournament, and says who may direct it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.http import Http404
from django.utils.translation import gettext as _
from ninja.errors import HttpError

from accounts.models import Player
from accounts.roles import is_suspended
from games.models.tournament import Tournament
from games.tournaments import signals


class NotNowError(HttpError):
    def __init__(self, message: str) -> None:
        super().__init__(409, message)


def find(key: str) -> Tournament:
    tournament = Tournament.objects.filter(key=key).first() if key.isalnum() else None
    if tournament is None:
        raise Http404(_("There is no such tournament."))
    if tournament.is_closed:
        raise Http404(_("A moderator has closed this tournament."))
    return tournament


def lock(tournament_id: int) -> Tournament:
    """Every change to a tournament, its rounds, entrants or scores holds this lock."""
    return Tournament.objects.select_for_update(no_key=True).get(pk=tournament_id)


@contextmanager
def changing(tournament_id: int) -> Iterator[Tournament]:
    """Locks the tournament, then saves it and tells those who follow it."""
    with transaction.atomic():
        tournament = lock(tournament_id)
        yield tournament
        tournament.version += 1
        tournament.save()


def is_curator(player: Player | None) -> bool:
    """Whether the player may schedule and direct the site's own tournaments."""
    if player is None or not player.is_staff or is_suspended(player):
        return False
    return player.has_perm("games.add_tournament")


def may_direct(player: Player | None, tournament: Tournament) -> bool:
    if player is None or is_suspended(player):
        return False
    if tournament.is_public:
        return is_curator(player)
    answers = signals.asking_directors.send(Tournament, tournament=tournament, player=player)
    verdicts = (answer for _receiver, answer in answers if answer is not None)
    return bool(next(verdicts, tournament.director_id == player.pk))


def require_director(player: Player | None, tournament: Tournament) -> Player:
    if player is None or not may_direct(player, tournament):
        raise HttpError(403, _("Only the tournament’s director can do that."))
    return player


def require_unended(tournament: Tournament) -> None:
    if tournament.ended_at:
        raise NotNowError(_("The tournament is over."))


def host_of(tournament: Tournament, player: Player | None) -> signals.Host | None:
    answers = signals.asking_host.send(Tournament, tournament=tournament, player=player)
    replies: list[object] = [answer for _receiver, answer in answers]
    return next((each for each in replies if isinstance(each, signals.Host)), None)
