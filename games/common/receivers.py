from typing import Any

from django.contrib.admin.models import LogEntry
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import exporting, merging
from games.common.audit_log import from_admin_log
from games.models.curating import AuditEntry


@receiver(pre_delete, sender=LogEntry)
def _outlive_the_actor(instance: LogEntry, **kwargs: Any) -> None:
    AuditEntry.objects.bulk_create([from_admin_log(instance, None)], ignore_conflicts=True)


@receiver(merging)
def _hand_over(guest: Player, account: Player, **kwargs: Any) -> None:
    AuditEntry.objects.filter(actor=guest).update(actor=account)


@receiver(exporting)
def _export(player: Player, **kwargs: Any) -> dict[str, Any]:
    # Without the subjects and notes, which are about other people.
    times = AuditEntry.objects.filter(actor=player).order_by("at").values_list("at", flat=True)
    return {"staff_actions_at": [at.isoformat() for at in times]}
