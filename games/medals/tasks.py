from celery import shared_task

from games.medals import reckoning
from games.models import ProvedDeal


@shared_task(name="games.tasks.reckon_medal_times")
def reckon_medal_times(deal_id: int) -> None:
    reckoning.reckon(ProvedDeal.objects.get(pk=deal_id))
