from celery import shared_task

from games.curation import order_worker
from games.deals import proving, rounds, supply
from games.puzzles import mistake_finding
from games.puzzles import supply as puzzle_supply
from games.tournaments import planning


@shared_task(name="games.tasks.keep_supplied")
def keep_supplied(seconds: float) -> None:
    """One round of the worker. Puzzles get a fixed share of it, after the deals."""
    planning.found_site_series()
    games = supply.fill_today()
    puzzle_supply.open_lead_games(games)
    supply.fill_ahead(games, seconds=seconds)
    order_worker.work(seconds=seconds)
    mistake_finding.look_through(seconds=seconds / 6)
    puzzle_supply.fill(games, seconds=seconds / 3)


@shared_task(name="games.tasks.prove_numbered_deal")
def prove_numbered_deal(number: int) -> None:
    proving.add_numbered_deal(number)


@shared_task(name="games.tasks.deal_round")
def deal_round(round_id: int) -> None:
    rounds.deal_round(round_id)
