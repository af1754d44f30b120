from celery import shared_task

from games.curation import order_worker

_ROUND_SECONDS = 20


@shared_task(name="games.tasks.work_on_orders")
def work_on_orders() -> None:
    """Starts on a new order at once. `keep_supplied` continues it."""
    order_worker.work(seconds=_ROUND_SECONDS)
