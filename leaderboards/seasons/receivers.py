from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from games.models import Daily, MedalTimes
from leaderboards.boards import results


@receiver(post_save, sender=MedalTimes)
def _score_earlier_wins(instance: MedalTimes, **kwargs: Any) -> None:
    for daily in Daily.objects.filter(deal=instance.deal_id).values_list("pk", flat=True):
        results.rescore(daily)
