"""The tournaments to show a player: the site's own, and those that they play in or direct."""

from django.db.models import Count, Q, QuerySet

from accounts.models import Player
from games.models.tournament import Entrant, Tournament

_MOST = 20


def coming(player: Player | None) -> list[Tournament]:
    """Those that have not ended, the soonest first."""
    return list(_known_to(player).filter(ended_at=None).order_by("starts_at")[:_MOST])


def past(player: Player | None) -> list[Tournament]:
    played = _known_to(player).exclude(ended_at=None).filter(size__gt=0, is_cancelled=False)
    return list(played.order_by("-starts_at")[:_MOST])


def _known_to(player: Player | None) -> QuerySet[Tournament]:
    ids = Tournament.objects.filter(is_public=True).values("pk")
    if player:
        entered = Entrant.objects.filter(player=player, is_removed=False).values("tournament")
        ids = ids.union(entered, player.directed.values("pk"))
    is_listed = Q(entrants__is_removed=False, entrants__is_banned=False)
    shown = Tournament.objects.filter(pk__in=ids, is_closed=False)
    return shown.annotate(size=Count("entrants", filter=is_listed))
