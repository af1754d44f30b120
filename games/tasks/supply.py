from celery import shared_task

from games.services import order_work, supply


@shared_task(name="games.tasks.keep_supplied")
def keep_supplied(seconds: float) -> None:
    supply.supply(seconds=seconds)
    order_work.work(seconds=seconds)


@shared_task(name="games.tasks.prove_numbered_deal")
def prove_numbered_deal(number: int) -> None:
    supply.add_numbered_deal(number)
