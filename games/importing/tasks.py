from celery import shared_task

from games.importing import jobs, worker


@shared_task(name="games.tasks.work_on_import")
def work_on_import(batch_id: int, turn: int) -> None:
    worker.take_turn(batch_id, turn)


@shared_task(name="games.tasks.resume_imports")
def resume_imports() -> None:
    jobs.resume_stalled()
    jobs.forget_old()
