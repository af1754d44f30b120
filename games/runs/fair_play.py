"""Checks a win for signs that a program played it. See `docs/curators/moderating.md`."""

import hashlib
import statistics
from collections.abc import Sequence

from django.conf import settings
from django.db.models import QuerySet, TextChoices

from games.engine import Clearing
from games.models import Run
from games.runs import pace, store
from games.runs.pace import TimedStep

MOST_MOVES_A_SECOND = 7
SHORTEST_MOVE_MS = 1000 // MOST_MOVES_A_SECOND
PAUSE_MS = 2000

# With fewer manual moves than this, the weaker signs could be chance.
_FEWEST_TO_TELL = 15
_NEAR_PAR = 1.1
_EVEN_WITHIN, _EVEN_WITHIN_MS, _EVEN_SHARE = 0.05, 15, 0.85
_PLAYERS_OF_A_COMMON_LINE = 3


class Sign(TextChoices):
    TOO_FAST = "too_fast", "Faster than hands can move"
    PERFECT = "perfect", "A perfect line with no pause to think"
    REGULAR = "regular", "Machine-regular timing"
    COPIED = "copied", "The same line as an earlier run"


def assess(run: Run) -> None:
    """Sets `review`, `signs` and `line_digest` on a win that is about to be stored."""
    # A past day's solution is public, and winning it gives no rank.
    if not settings.FAIR_PLAY or run.timing == Run.Timing.ARCHIVE:
        return
    steps = list(pace.classify_steps(run))
    run.line_digest = _digest(run)
    signs = [Sign.TOO_FAST] if moves_a_second(steps) > MOST_MOVES_A_SECOND else []
    signs += _softer_signs(run, steps)
    run.signs = " ".join(signs)
    if Sign.TOO_FAST in signs:
        run.review = Run.Review.HELD
    elif signs and run.timing != Run.Timing.LATE:
        run.review = Run.Review.FLAGGED


def moves_a_second(beats: Sequence[TimedStep]) -> float:
    """The rate of manual moves.

    The wait before any other step is left out, so that a script gains nothing by padding. At most
    one move's time is left out, so that a network stall before such a step does not hurt a player.
    """
    others = [step.wait_ms for step in beats if step.kind != "chosen"]
    ms = sum(step.wait_ms for step in beats) - sum(min(wait, SHORTEST_MOVE_MS) for wait in others)
    return 1000 * (len(beats) - len(others)) / max(ms, 1)


def labels(run: Run) -> list[str]:
    return [str(Sign(sign).label) for sign in run.signs.split()]


def originals(run: Run) -> QuerySet[Run]:
    """Other players' earlier wins with the same line."""
    same = Run.objects.filter(line_digest=run.line_digest, finished_at__lt=run.finished_at)
    return same.exclude(player_id=run.player_id)


def _softer_signs(run: Run, steps: Sequence[TimedStep]) -> list[Sign]:
    # The wait before the first move is left out, as the player is studying the deal.
    first = next((n for n, step in enumerate(steps) if step.kind == "chosen"), 0)
    waits = [step.wait_ms for step in steps[first + 1 :] if step.kind == "chosen"]
    if len(waits) + 1 < _FEWEST_TO_TELL:
        return []
    is_fluent = all(step.kind != "undo" and step.wait_ms < PAUSE_MS for step in steps[first + 1 :])
    found = {
        # Following hints gives the solver's line, so assisted runs are not suspect for it.
        Sign.PERFECT: not run.assisted and is_fluent and _is_near_par(run),
        Sign.REGULAR: _is_even(waits),
        Sign.COPIED: not run.assisted and _is_copied(run, is_fluent),
    }
    return [sign for sign, is_found in found.items() if is_found]


def _has_few_lines(run: Run) -> bool:
    """In Golf and its kin, every win is about as long as par, and many people find the same."""
    return isinstance(run.deal.variant, Clearing)


def _is_near_par(run: Run) -> bool:
    assert run.moves is not None
    return run.moves <= run.deal.par * (1 if _has_few_lines(run) else _NEAR_PAR)


def _is_even(waits: Sequence[int]) -> bool:
    usual = statistics.median(waits)
    margin = max(_EVEN_WITHIN * usual, _EVEN_WITHIN_MS)
    even = sum(abs(wait - usual) <= margin for wait in waits)
    # Moves that were queued during an outage also arrive evenly, but faster than a person plays.
    return usual >= SHORTEST_MOVE_MS and even >= _EVEN_SHARE * len(waits)


def _is_copied(run: Run, is_fluent: bool) -> bool:
    earlier = originals(run)[:_PLAYERS_OF_A_COMMON_LINE].count()
    if _has_few_lines(run):
        return is_fluent and 0 < earlier < _PLAYERS_OF_A_COMMON_LINE
    return earlier > 0


def _digest(run: Run) -> str:
    """Hashes the line without foundation moves, whose order depends on the player's settings."""
    line = (step.text for step in store.final_line(run) if not step.text.endswith("-f"))
    return hashlib.blake2b(f"{run.deal.pk} {' '.join(line)}".encode(), digest_size=8).hexdigest()
