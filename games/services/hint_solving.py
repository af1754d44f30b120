"""Answers hints with the solver. Only the hint worker imports it."""

import time
from itertools import accumulate

from django.conf import settings
from django.db import DatabaseError, connection

from games import engine, solver
from games.models import Hint, ProvedDeal
from games.solver.par import shorten

# Together with shortening, these keep an answer inside the time that the player waits for it.
_SEARCH_SECONDS = 1.2
_LOOK_BACK_SECONDS = 0.8


def answer(hint_id: int) -> None:
    hint = Hint.objects.select_related("deal").filter(pk=hint_id, verdict="").first()
    if hint is None:
        return
    positions = list(accumulate(hint.line.split(), engine.play, initial=hint.deal.opening()))
    solution = solver.solve(positions[-1], _SEARCH_SECONDS)
    hint.verdict = solution.verdict
    if solution.verdict == "won":
        hint.solution = " ".join(map(str, shorten(positions[-1], solution.moves)))
    elif solution.verdict == "lost":
        hint.back_to = _last_winnable(positions)
    hint.save(update_fields=["verdict", "solution", "back_to"])


def _last_winnable(positions: list[engine.Position]) -> int:
    """Bisects between the proved opening and the lost end. Undecided counts as not winnable."""
    winnable, not_winnable = 0, len(positions) - 1
    seconds = _LOOK_BACK_SECONDS / len(positions).bit_length()
    while not_winnable - winnable > 1:
        middle = (winnable + not_winnable) // 2
        if solver.solve(positions[middle], seconds).verdict == "won":
            winnable = middle
        else:
            not_winnable = middle
    return winnable


def warm_up() -> None:
    """Loads each kernel before anyone waits for it, once the supply worker has compiled it."""
    cold = [game for game in settings.GAMES if solver.can_solve(engine.get_variant(game))]
    while cold:
        try:
            cold = [game for game in cold if not _rehearse(game)]
        except DatabaseError:
            pass  # the next pass tries again
        finally:
            connection.close()
        time.sleep(1)


def _rehearse(game: str) -> bool:
    deal = ProvedDeal.objects.filter(game=game).first()
    if deal:
        opening = deal.opening()
        solver.solve(opening, 0.1)
        shorten(opening, tuple(map(engine.parse_move, deal.proof.split())))
    return deal is not None
