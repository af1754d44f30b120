"""The tournaments to show a player: the site's own, and those that they play in or direct."""

from datetime import timedelta

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts import names
from accounts.models import Player
from games.models.tournament import Entrant, Tournament

_MOST = 20
_SOON = timedelta(hours=1)


def coming(player: Player | None) -> list[Tournament]:
    """Those that have not ended, the soonest first."""
    return list(_known_to(player).filter(ended_at=None).order_by("starts_at")[:_MOST])


def past(player: Player | None) -> list[Tournament]:
    has_played = Exists(Entrant.objects.filter(tournament=OuterRef("pk"), has_played=True))
    played = _known_to(player).exclude(ended_at=None).filter(has_played)
    return list(played.order_by("-starts_at")[:_MOST])


def imminent(player: Player | None) -> Tournament | None:
    """One that the player has entered, and that is on or begins within the hour."""
    if player is None:
        return None
    entered = Entrant.objects.expected().filter(player=player).values("tournament")
    unended = Tournament.objects.filter(pk__in=entered, ended_at=None, is_cancelled=False)
    return unended.exclude(next_at__gt=timezone.now() + _SOON).order_by("starts_at").first()


def usual_name(player: Player | None) -> str:
    """What to offer at the door: the name that they last gave, or one that they have chosen."""
    if player is None:
        return ""
    last = player.entries.order_by("pk").values_list("name", flat=True).last()
    return last or ("" if names.is_generated(player.name) else player.name)


def _known_to(player: Player | None) -> QuerySet[Tournament]:
    ids = Tournament.objects.filter(is_public=True).values("pk")
    if player:
        entered = Entrant.objects.filter(player=player, is_removed=False).values("tournament")
        ids = ids.union(entered, player.directed.values("pk"))
    is_listed = Q(entrants__is_removed=False, entrants__is_banned=False)
    shown = Tournament.objects.filter(pk__in=ids, is_closed=False)
    return shown.annotate(size=Count("entrants", filter=is_listed))
