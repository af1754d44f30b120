from celery import shared_task

from games.services.importing import batches, working


@shared_task(name="games.tasks.work_on_import")
def work_on_import(batch_id: int, turn: int) -> None:
    working.take_turn(batch_id, turn)


@shared_task(name="games.tasks.resume_imports")
def resume_imports() -> None:
    batches.resume_stalled()
    batches.forget_old()
