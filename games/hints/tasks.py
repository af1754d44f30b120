from celery import shared_task

from games.hints import worker


@shared_task(name="games.tasks.give_hint")
def give_hint(hint_id: int, attempt: int = 0) -> None:
    worker.answer(hint_id, attempt)
