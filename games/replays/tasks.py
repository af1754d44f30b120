from celery import shared_task

from games.replays import analysis_worker


@shared_task(name="games.tasks.analyse")
def analyse(analysis_id: int, turn: int) -> None:
    analysis_worker.take_turn(analysis_id, turn)
