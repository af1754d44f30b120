from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from accounts.guests.merge_choice import weighing
from accounts.models import Player
from accounts.signals import erasing_part, merging, merging_part
from games.common.history_batches import LIGHT_MODELS, erase, next_dailies, next_light_rows
from games.dailies import merge_costs
from games.dailies.merging import hand_over_runs, share_sightings
from games.models import Daily, Sighting

weighing.connect(merge_costs.lost_ranks)


@receiver(erasing_part)
def _erase_part(player: Player, most: int, **kwargs: Any) -> bool:
    dailies = next_dailies(player, most)
    rows = player.runs.filter(daily__in=dailies) if dailies else next_light_rows(player, most)
    return erase(rows, player)


@receiver(merging_part)
def _hand_over_part(guest: Player, account: Player, most: int, **kwargs: Any) -> bool:
    if dailies := next_dailies(guest, most):
        hand_over_runs(dailies, guest, account)
        return True
    rows = next_light_rows(guest, most)
    return rows is not None and bool(rows.update(player=account))


@receiver(merging)
def _hand_over(guest: Player, account: Player, **kwargs: Any) -> None:
    # Other contests hand over their own runs.
    seen = Sighting.objects.filter(player=guest).values("deal")
    played = guest.runs.filter(daily__isnull=False).values_list("daily_id", flat=True)
    glimpsed = Daily.objects.filter(deal__in=seen).values_list("pk", flat=True)
    hand_over_runs([*played, *glimpsed], guest, account)
    share_sightings(Q(deal__in=seen), guest, account)
    for model in LIGHT_MODELS:
        model.objects.filter(player=guest).update(player=account)
