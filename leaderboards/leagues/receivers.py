from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import exporting, merging
from leaderboards.leagues import leagues
from leaderboards.models import League, Membership


@receiver(merging)
def _hand_over_leagues(guest: Player, account: Player, **kwargs: Any) -> None:
    """Where both are members the older membership stays, and with it any ownership."""
    both = Membership.objects.filter(player__in=[guest, account])
    kept: dict[int, int] = {}
    for league, membership in both.order_by("is_removed", "pk").values_list("league", "pk"):
        kept.setdefault(league, membership)
    both.exclude(pk__in=kept.values()).delete()
    both.update(player=account)


@receiver(exporting)
def _export_leagues(player: Player, **kwargs: Any) -> dict[str, Any]:
    owned = {league.pk for league, _, is_owner in leagues.overview(player) if is_owner}
    own = Membership.objects.filter(player=player).select_related("league").order_by("pk")
    return {
        "leagues": [
            {
                "name": None if membership.is_removed else membership.league.name,
                "joined_at": membership.joined_at.isoformat(),
                "is_owner": membership.league_id in owned,
                "is_removed": membership.is_removed,
            }
            for membership in own
        ]
    }


@receiver(pre_delete, sender=Player)
def _leave_leagues(instance: Player, **kwargs: Any) -> None:
    own = Membership.objects.filter(player=instance)
    joined = League.objects.filter(pk__in=own.values("league")).order_by("pk")
    if league_ids := list(joined.select_for_update().values_list("pk", flat=True)):
        own.delete()
        leagues.close_if_empty(league_ids)
