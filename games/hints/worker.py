"""Answers hints with the solver. Only the hint worker imports it.

Most positions are decided within milliseconds, and a few not in seconds. So every waiting hint gets
a brief search before any gets a longer one.
"""

import time
from contextlib import suppress
from itertools import accumulate

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone

from games import engine, solver
from games.bots import playing
from games.common import queue
from games.hints import advice
from games.models import Hint, ProvedDeal
from games.solver.par import shorten, tidy

# The time limit of each attempt. An attempt reuses nothing from the one before.
_SEARCH_SECONDS = (0.05, 0.25, 1.2)
_LOOK_BACK_SECONDS = 0.8
# Time reserved for each other hint's first attempt, and for delivering this one's answer.
_TURN_SECONDS, _DELIVERY_SECONDS = 0.06, 0.3
_ONE_PACK = 52


def answer(hint_id: int, attempt: int = 0) -> None:
    unanswered = Hint.objects.filter(pk=hint_id, verdict="")
    hint = unanswered.select_related("deal").first()
    if hint is None:
        return
    positions = list(accumulate(hint.line.split(), engine.play, initial=hint.deal.opening()))
    while seconds := _search_seconds(hint, attempt):
        solution = solver.solve(positions[-1], seconds)
        if solution.verdict == "won":
            line = _presentable(positions[-1], solution.moves, is_alone=not _others(hint))
            unanswered.update(verdict="won", solution=" ".join(map(str, line)))
            return
        if solution.verdict == "lost":
            unanswered.update(verdict="lost", back_to=last_winnable(positions, _share(hint)))
            return
        attempt += 1
        if attempt < len(_SEARCH_SECONDS) and _others(hint) and _go_last(hint, attempt):
            return
    unanswered.update(verdict="unknown")


def _search_seconds(hint: Hint, attempt: int) -> float:
    """The time for this attempt, or 0 if too little is left to get further than the last."""
    if attempt == 0:
        return _SEARCH_SECONDS[0]
    if attempt == len(_SEARCH_SECONDS):
        return 0
    spare = _seconds_left(hint) - _others(hint) * _TURN_SECONDS
    return min(_SEARCH_SECONDS[attempt], spare) if spare > _SEARCH_SECONDS[attempt - 1] else 0


def _go_last(hint: Hint, attempt: int) -> bool:
    return queue.send(
        advice.TASK, hint.pk, attempt, queue=queue.HINTS, expires=advice.LONGEST_WAIT_SECONDS
    )


def _others(hint: Hint) -> int:
    return advice.waiting().exclude(pk=hint.pk).count()


def _seconds_left(hint: Hint) -> float:
    waited = (timezone.now() - hint.asked_at).total_seconds()
    return advice.LONGEST_WAIT_SECONDS - _DELIVERY_SECONDS - waited


def _share(hint: Hint) -> float:
    """The time for finding how far to undo. It is shared with the hints that are waiting."""
    fair = _seconds_left(hint) / (1 + _others(hint))
    return min(_LOOK_BACK_SECONDS, max(fair, _SEARCH_SECONDS[0]))


def _presentable(
    position: engine.Position, moves: tuple[engine.Move, ...], is_alone: bool
) -> tuple[engine.Move, ...]:
    """Shortens a winning line. That costs more than the search, so less is done under load."""
    if len(position.deck) > _ONE_PACK:
        return moves
    return shorten(position, moves) if is_alone else tidy(position, moves)


def last_winnable(positions: list[engine.Position], total_seconds: float) -> int:
    """Bisects between the proved opening and the lost end. Undecided counts as not winnable."""
    winnable, not_winnable = 0, len(positions) - 1
    seconds = total_seconds / len(positions).bit_length()
    while not_winnable - winnable > 1:
        middle = (winnable + not_winnable) // 2
        if solver.solve(positions[middle], seconds).verdict == "won":
            winnable = middle
        else:
            not_winnable = middle
    return winnable


def warm_up() -> None:
    """Runs each solver once, so that no player waits for it to load.

    A variant waits until it has a proved deal, by when the other worker has compiled its solver.
    """
    cold = [game for game in settings.GAMES if solver.can_solve(engine.get_variant(game))]
    if cold:
        _compile_bots(engine.get_variant(cold[0]))
    while cold:
        try:
            cold = [game for game in cold if not _rehearse(game)]
        except DatabaseError:
            pass  # the next pass tries again
        finally:
            connection.close()
        time.sleep(1)


def _compile_bots(variant: engine.Variant) -> None:
    """A new site's first daily needs the bots for its medal times, and this worker is idle."""
    with suppress(DatabaseError):
        if not ProvedDeal.objects.exists():
            playing.play(engine.deal(variant, variant.pack), strength=1, seed=0)


def _rehearse(game: str) -> bool:
    deal = ProvedDeal.objects.filter(
        game=game, rules_digest=engine.get_variant(game).digest
    ).first()
    if deal:
        opening = deal.opening()
        solver.solve(opening, 0.1)
        shorten(opening, tuple(map(engine.parse_move, deal.proof.split())))
    return deal is not None
