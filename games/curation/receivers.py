from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import exporting
from games.models import Sighting


@receiver(exporting)
def _export(player: Player, **kwargs: Any) -> dict[str, Any]:
    seen = Sighting.objects.filter(player=player).order_by("pk").values_list("deal", "seen_at")
    return {"deals_seen_as_staff": [{"deal": deal, "at": at.isoformat()} for deal, at in seen]}
