"""Does the coach's checks with the solver. They are brief, and give way to hints."""

from itertools import accumulate
from typing import Any

from games import engine, solver
from games.common import queue
from games.hints import advice, coach
from games.hints.worker import last_winnable
from games.models import Hint
from games.solver.par import shorten, tidy

_BRIEF_SECONDS, _LONGER_SECONDS = 0.05, 0.3
_LOOK_BACK_SECONDS = 0.2
_MOST_DEFERRALS = 5


def answer(hint_id: int, deferrals: int = 0) -> None:
    unanswered = Hint.objects.filter(pk=hint_id, verdict="")
    check = unanswered.select_related("deal").first()
    if check is None:
        return
    if advice.waiting().exists():
        if deferrals >= _MOST_DEFERRALS or not _go_last(check, deferrals + 1):
            unanswered.update(verdict="unknown")
        return
    positions = list(accumulate(check.line.split(), engine.play, initial=check.deal.opening()))
    verdict = solver.solve(positions[-1], _BRIEF_SECONDS).verdict
    if verdict == "unknown" and _is_alone(check):
        verdict = solver.solve(positions[-1], _LONGER_SECONDS).verdict
    unanswered.update(verdict=verdict, **(_way_back(check, positions) if verdict == "lost" else {}))


def _way_back(check: Hint, positions: list[engine.Position]) -> dict[str, Any]:
    """The last winnable position, with a win from it if the next one is proved lost."""
    # The loss is nearly always a few moves old, so the search starts from the end.
    end = len(positions) - 1
    starts = (end - distance for distance in (1, 4, 16) if distance < end)
    is_won = (n for n in starts if solver.solve(positions[n], _BRIEF_SECONDS).verdict == "won")
    start = next(is_won, 0)
    back_to = start + last_winnable(positions[start:], _LOOK_BACK_SECONDS)
    before, after = positions[back_to : back_to + 2]
    if back_to + 1 < end and solver.solve(after, _BRIEF_SECONDS).verdict != "lost":
        return {"back_to": back_to}
    proof = map(engine.parse_move, check.deal.proof.split())
    win = solver.solve(before, 2 * _BRIEF_SECONDS).moves if back_to else tuple(proof)
    if win:
        # A reason is drawn from the win, and a raw one is full of pointless moves.
        is_quick = _is_alone(check) and before.variant.copies == 1
        win = (shorten if is_quick else tidy)(before, win)
    return {"back_to": back_to, "solution": " ".join(map(str, win))}


def _is_alone(check: Hint) -> bool:
    others = advice.waiting(is_for_coach=True).exclude(pk=check.pk)
    return not (advice.waiting().exists() or others.exists())


def _go_last(check: Hint, deferrals: int) -> bool:
    return queue.send(
        coach.TASK, check.pk, deferrals, queue=queue.HINTS, expires=advice.LONGEST_WAIT_SECONDS
    )
