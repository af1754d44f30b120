from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import exporting, merging
from games.models.deal_import import DealImport


@receiver(merging)
def _hand_over(guest: Player, account: Player, **kwargs: Any) -> None:
    DealImport.objects.filter(importer=guest).update(importer=account)


@receiver(exporting)
def _export(player: Player, **kwargs: Any) -> dict[str, Any]:
    batches = DealImport.objects.filter(importer=player).order_by("pk")
    return {"deal_imports": [{"file": b.name, "at": b.created_at.isoformat()} for b in batches]}
