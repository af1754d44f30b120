"""Hurries a new site's first daily, which someone is waiting for. Only workers import it."""

import logging
from random import Random

from django.conf import settings
from django.db import DatabaseError

from games import engine, solver
from games.common import days
from games.deals import supply
from games.models import Daily
from games.solver.grading import is_too_easy
from games.solver.par import shorten

log = logging.getLogger(__name__)

_SHUFFLES, _SEARCH_SECONDS = 5, 0.1


def compile_solver() -> None:
    """The hint worker's share of `compile_all`. The two meet in the cache of compiled code."""
    for opening in _openings()[:1]:
        solver.search(opening, seconds=0)


def compile_all() -> None:
    """Compiles what a deal of the first game needs. It reads no table, so there need be none."""
    for opening in _openings():
        is_too_easy(opening)  # first, so that the hint worker has time for its share
        solution = solver.search(opening, _SEARCH_SECONDS)
        if solution.verdict == "won":
            shorten(opening, solution.moves)
            return


def _openings() -> list[engine.Position]:
    variant = engine.get_variant(settings.GAMES[0])
    decks = (Random(seed).sample(variant.pack, len(variant.pack)) for seed in range(_SHUFFLES))
    return [engine.deal(variant, tuple(deck)) for deck in decks if solver.can_solve(variant)]


def make() -> None:
    """Gives the first game today's deal, if the site has never had a daily.

    Its medal times follow from the hint worker, as the bots take as long to compile as the rest.
    """
    game = settings.GAMES[0]
    try:
        if solver.can_solve(engine.get_variant(game)) and not Daily.objects.exists():
            supply.fill_day(game, days.today(), waits_for_medals=False)
    except Exception as error:
        # The worker must start all the same. Its first round tries again.
        is_bug = not isinstance(error, DatabaseError)
        log.warning("Could not see to a first daily: %s", error, exc_info=is_bug)
