from celery import shared_task

from games.services import analysing


@shared_task(name="games.tasks.analyse")
def analyse(analysis_id: int, turn: int) -> None:
    analysing.take_turn(analysis_id, turn)
