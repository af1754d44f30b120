from celery import shared_task

from games.curation import order_worker
from games.deals import proving, supply


@shared_task(name="games.tasks.keep_supplied")
def keep_supplied(seconds: float) -> None:
    supply.supply(seconds=seconds)
    order_worker.work(seconds=seconds)


@shared_task(name="games.tasks.prove_numbered_deal")
def prove_numbered_deal(number: int) -> None:
    proving.add_numbered_deal(number)
