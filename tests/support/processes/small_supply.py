"""The settings of a site whose worker makes only the dailies, and whatever is ordered.

With the real amounts it would go on making deals and puzzles for as long as a test lasts.
"""

import os

from celery.signals import worker_init

from config.settings import *  # noqa: F403

# Beside the other tests' processes, a worker that gives way to them would hardly run.
os.nice = lambda increment: 0


@worker_init.connect
def shrink(**kwargs):
    from games.dailies import schedule
    from games.deals import supply
    from games.duels import stock as duel_stock
    from games.freeplay import deals as free_deals
    from games.puzzles import supply as puzzle_supply
    from games.races import deals as race_deals

    schedule.DAYS_AHEAD, schedule.DAYS_BEHIND = int(os.environ["TEST_DAYS_AHEAD"]), 0
    supply.POOL_SIZE = supply.PATIENCE_TODAY = supply.PATIENCE_LATER = 0
    free_deals.FIRST_DEALS = free_deals.MOST_DEALS = free_deals.BALANCED_BY = 0
    duel_stock.SIZE = race_deals.STOCK = 0
    puzzle_supply.OPENING = puzzle_supply.TURN_SECONDS = puzzle_supply.PATIENCE_SECONDS = 0
