from celery import shared_task

from games.services import hint_solving


@shared_task(name="games.tasks.give_hint")
def give_hint(hint_id: int, attempt: int = 0) -> None:
    hint_solving.answer(hint_id, attempt)
