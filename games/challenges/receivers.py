from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils import timezone

from accounts import batches
from accounts.models import Player
from accounts.signals import exporting, merging
from games.challenges import outcomes, taking
from games.common.signals import cleaning_up
from games.models import FreeGame
from games.models.challenge import Challenge


@receiver(post_save, sender=FreeGame)
def _name_sender(instance: FreeGame, created: bool, **kwargs: Any) -> None:
    if created:
        taking.name_sender(instance)


@receiver(merging)
def _hand_over(guest: Player, account: Player, **kwargs: Any) -> None:
    guest.sent_challenges.update(sender=account)
    doubles = account.taken_challenges.values("key")
    guest.taken_challenges.exclude(key__in=doubles).update(friend=account)


@receiver(exporting)
def _export(player: Player, **kwargs: Any) -> dict[str, Any]:
    """The games are in the export already. Other players' names and times are theirs."""
    return {
        "challenges_taken": list(player.taken_challenges.order_by("pk").values("key", "taken_at")),
        "challenges_sent": list(
            player.sent_challenges.order_by("pk").values("key", "taken_at", "seen_at")
        ),
    }


@receiver(cleaning_up)
def _wins_that_never_came(**kwargs: Any) -> int:
    long_ago = timezone.now() - outcomes.LISTED_FOR
    return batches.delete(Challenge.objects.filter(sender=None, taken_at__lt=long_ago), 500)
