from celery import shared_task

from games.services import hints


@shared_task(name="games.tasks.clean_up")
def clean_up() -> None:
    hints.forget_old()
