from celery import shared_task

from games.hints import coach_worker, worker


@shared_task(name="games.tasks.give_hint")
def give_hint(hint_id: int, attempt: int = 0) -> None:
    worker.answer(hint_id, attempt)


@shared_task(name="games.tasks.check_for_coach")
def check_for_coach(hint_id: int, deferrals: int = 0) -> None:
    coach_worker.answer(hint_id, deferrals)
