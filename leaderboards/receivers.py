"""What boards and leagues do when something happens to a player."""

from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import (
    erasing_part,
    exporting,
    merging,
    merging_part,
    renamed,
    visibility_changed,
)
from games.models import Run
from games.services import days, player_data
from leaderboards import leagues, results
from leaderboards.models import GuestWin, League, Membership, Result


@receiver(renamed)
def _show_new_name(player: Player, **kwargs: Any) -> None:
    results.announce(Result.objects.filter(player=player))


@receiver(visibility_changed)
def _follow_visibility(player: Player, was_guest: bool = False, **kwargs: Any) -> None:
    if was_guest:
        _keep_closed_boards(player.runs.all())
    results.sync_in_batches(player.runs.all())


# These three come before the runs move or go, as this app is installed ahead of `games`.
@receiver(merging)
def _mark_guest_wins(guest: Player, **kwargs: Any) -> None:
    _keep_closed_boards(guest.runs.all())


@receiver(merging_part)
def _mark_some_guest_wins(guest: Player, most: int, **kwargs: Any) -> None:
    if dailies := player_data.next_dailies(guest, most):
        _keep_closed_boards(guest.runs.filter(daily__in=dailies))


@receiver(erasing_part)
def _withdraw_part(player: Player, most: int, **kwargs: Any) -> None:
    if dailies := player_data.next_dailies(player, most):
        results.withdraw(player.runs.filter(daily__in=dailies))


def _keep_closed_boards(runs: QuerySet[Run]) -> None:
    yesterday = days.today() - timedelta(days=1)
    first_open_day = days.today() if days.is_ranking_closed(yesterday) else yesterday
    results.mark(GuestWin, runs.filter(status=Run.Status.WON, daily__date__lt=first_open_day))


@receiver(pre_delete, sender=Player)
def _withdraw_player(instance: Player, **kwargs: Any) -> None:
    results.withdraw(instance.runs.all())


@receiver(pre_delete, sender=Run)
def _withdraw_run(instance: Run, origin: Any, **kwargs: Any) -> None:
    goes_with_player = isinstance(origin, Player) or getattr(origin, "model", None) is Player
    if instance.daily_id and not goes_with_player:
        results.withdraw(Run.objects.filter(pk=instance.pk))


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
