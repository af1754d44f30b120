"""Checks a win for signs that a program played it, or that it was copied.

See `docs/curators/moderating.md`.
"""

import statistics
from collections.abc import Sequence

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet, TextChoices

from games.copies import events, judging
from games.copies.comparing import Suspect
from games.engine import Clearing
from games.models import ProvedDeal, Run
from games.runs import pace, ranking, store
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
    COPIED = "copied", "A copy of an earlier line"


def assess(run: Run) -> None:
    """Sets `review`, `signs` and `line_digest` on a win that is about to be stored.

    A copy of a line that had been shown also becomes `assisted`.
    """
    # A past day's solution is public, and winning it gives no rank.
    if not settings.FAIR_PLAY or run.timing == Run.Timing.ARCHIVE:
        return
    steps = list(pace.classify_steps(run))
    signs = [Sign.TOO_FAST] if moves_a_second(steps) > MOST_MOVES_A_SECOND else []
    signs += _softer_signs(run, steps)
    suspect = _suspect(run)
    run.line_digest = events.digest(suspect.events, salt=run.deal.pk)
    # Following one's own hints gives the solver's line, and they have marked the run already.
    if not run.assisted and (_mark_if_shown(run, suspect) or _has_twin(run, suspect, steps)):
        signs.append(Sign.COPIED)
    run.signs = " ".join(signs)
    if Sign.TOO_FAST in signs:
        run.review = Run.Review.HELD
    elif signs and run.timing != Run.Timing.LATE:
        run.review = Run.Review.FLAGGED


def judge_again(deal: ProvedDeal) -> None:
    """Corrects the rough verdicts on wins that came before the survey, unless a moderator ruled."""
    unruled = Run.objects.filter(
        Q(assisted=False) | Q(is_copied=True),
        daily__deal=deal,
        status=Run.Status.WON,
        timing=Run.Timing.ON_TIME,
        rulings=None,
    )
    for pk in list(unruled.values_list("pk", flat=True)):
        run = unruled.select_related("daily__deal").filter(pk=pk).first()
        if run and bool(evidence := judging.judge(run, _suspect(run))) != run.is_copied:
            signs = [sign for sign in run.signs.split() if sign != Sign.COPIED]
            signs += [Sign.COPIED] if evidence else []
            review = Run.Review.FLAGGED if signs else Run.Review.NONE
            this_run = Run.objects.filter(pk=pk)
            with transaction.atomic():
                # A ruling that has come meanwhile has changed the review.
                this_run.filter(review=run.review).update(
                    assisted=bool(evidence),
                    is_copied=bool(evidence),
                    copy_evidence=evidence and evidence.model_dump(mode="json"),
                    signs=" ".join(signs),
                    review=run.review if run.review in Run.WITHHELD else review,
                )
                ranking.current().sync(this_run)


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
    if not _is_long_enough(steps):
        return []
    waits = [step.wait_ms for step in _after_first_choice(steps) if step.kind == "chosen"]
    found = {
        # Following hints gives the solver's line, so assisted runs are not suspect for it.
        Sign.PERFECT: not run.assisted and _is_fluent(steps) and _is_near_par(run),
        Sign.REGULAR: _is_even(waits),
    }
    return [sign for sign, is_found in found.items() if is_found]


def _is_long_enough(steps: Sequence[TimedStep]) -> bool:
    return sum(step.kind == "chosen" for step in steps) >= _FEWEST_TO_TELL


def _after_first_choice(steps: Sequence[TimedStep]) -> Sequence[TimedStep]:
    """The wait before the first move is left out, as the player is studying the deal."""
    return steps[next((n for n, step in enumerate(steps) if step.kind == "chosen"), 0) + 1 :]


def _is_fluent(steps: Sequence[TimedStep]) -> bool:
    later = _after_first_choice(steps)
    return all(step.kind != "undo" and step.wait_ms < PAUSE_MS for step in later)


def _is_near_par(run: Run) -> bool:
    assert run.moves is not None
    # In Golf and its kin, every win is about as long as par.
    return run.moves <= run.deal.par * (1 if isinstance(run.deal.variant, Clearing) else _NEAR_PAR)


def _is_even(waits: Sequence[int]) -> bool:
    usual = statistics.median(waits)
    margin = max(_EVEN_WITHIN * usual, _EVEN_WITHIN_MS)
    even = sum(abs(wait - usual) <= margin for wait in waits)
    # Moves that were queued during an outage also arrive evenly, but faster than a person plays.
    return usual >= SHORTEST_MOVE_MS and even >= _EVEN_SHARE * len(waits)


def _suspect(run: Run) -> Suspect:
    return Suspect(run.deal.opening(), [step.text for step in store.final_line(run)])


def _mark_if_shown(run: Run, suspect: Suspect) -> bool:
    evidence = judging.judge(run, suspect) if run.timing == Run.Timing.ON_TIME else None
    if evidence:
        run.assisted = run.is_copied = True
        run.copy_evidence = evidence.model_dump(mode="json")
    return evidence is not None


def _has_twin(run: Run, suspect: Suspect, steps: Sequence[TimedStep]) -> bool:
    """Whether it repeats a win that the site may not have shown. That is left to a moderator."""
    earlier = originals(run)[:_PLAYERS_OF_A_COMMON_LINE].count() if _is_long_enough(steps) else 0
    if not earlier:
        return False
    is_suspect_anyway = _is_fluent(steps) and earlier < _PLAYERS_OF_A_COMMON_LINE
    return is_suspect_anyway or judging.is_distinctive(run, suspect)
