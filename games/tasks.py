"""Celery's entry points."""

from celery import shared_task

from games.services import hint_solving, hints, supply


@shared_task
def keep_supplied(seconds: float) -> None:
    hints.forget_old()
    supply.supply(seconds=seconds)


@shared_task
def give_hint(hint_id: int) -> None:
    hint_solving.answer(hint_id)


@shared_task
def prove_numbered_deal(number: int) -> None:
    supply.add_numbered_deal(number)
