"""A ghost is the progress of an earlier run, to race against. It has no cards or moves."""

from bisect import bisect_right
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from games import engine
from games.analysis.tree import GameTree
from games.models import Daily, ProvedDeal, Run
from games.replays import recordings
from games.runs import ranking
from games.runs import store as run_store

SOLVER_MOVE_MS = 1500
# Progress is rounded to the second, as its exact times would hint at the moves.
_TICK_MS = 1000


class Trace(NamedTuple):
    times: list[int]
    percents: list[int]
    ms: int

    def percent_at(self, ms: float) -> int:
        passed = bisect_right(self.times, ms)
        return self.percents[passed - 1] if passed else 0


def leader(daily: Daily) -> Run | None:
    return _run_at(daily, share_ahead=0)


def median(daily: Daily) -> Run | None:
    return _run_at(daily, share_ahead=0.5)


def of_run(run: Run) -> Trace:
    return trace_of(recordings.of_run(run))


def of_solver(deal: ProvedDeal) -> Trace:
    """The progress of the deal's proof, played at a steady pace."""
    times = [SOLVER_MOVE_MS * n for n in range(1, deal.par + 1)]
    return trace_of(replace(recordings.of_proof(deal), times=times, ms=times[-1]))


def _run_at(daily: Daily, share_ahead: float) -> Run | None:
    key = ranking.current().key_at(daily.pk, share_ahead)
    return run_store.load(key) if key else None


def trace_of(recording: recordings.Recording) -> Trace:
    deal, times, ms = recording.deal, recording.times or [], recording.ms
    ms = max(times, default=0) if ms is None else ms  # a run that is still being played
    if recording.times is None:  # a free game that was sent without its clock
        times = [ms * n // len(recording.steps) for n in range(1, len(recording.steps) + 1)]
    progress = _progress(deal.variant, deal.deck, " ".join(recording.steps))
    trace = Trace([], [], ms)
    for tick in sorted({min(ms, -(-time // _TICK_MS) * _TICK_MS) for time in times}):
        percent = progress[bisect_right(times, tick)]
        if percent != (trace.percents[-1] if trace.percents else 0):
            trace.times.append(tick)
            trace.percents.append(percent)
    return trace


@lru_cache(maxsize=64)
def _progress(variant: engine.Variant, deck: str, steps: str) -> list[int]:
    """Cached, as all of a day's players ask for the same few ghosts."""
    return GameTree(engine.deal(variant, tuple(deck.split())), steps.split()).progress()
