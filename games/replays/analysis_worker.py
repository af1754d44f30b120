"""Does analyses in short slices between hints. Only the hint worker imports it."""

import time
from functools import lru_cache
from typing import Any

from django.utils import timezone

from games import engine, reasons
from games.analysis import report
from games.analysis.analyser import Analyser, Effort
from games.analysis.tree import GameTree
from games.engine import parse_move
from games.hints import advice
from games.models.analysis import Analysis
from games.replays import analysis_jobs, recordings

# A hint waits for at most one search, so none is longer than a hint's own.
EFFORT = Effort(
    rounds=(0.03, 0.3), total_seconds=20, winning_lines=30, luck_trials=8, spare_rounds=(1.0,)
)
SLICE_SECONDS = 0.25


def take_turn(analysis_id: int, turn: int) -> None:
    """Works for one slice, and queues the next behind whatever else is waiting."""
    jobs = Analysis.objects.filter(pk=analysis_id, report__isnull=True)
    if not jobs.filter(turn=turn).update(turn=turn + 1, queued_at=timezone.now()):
        return
    own = jobs.filter(turn=turn + 1)
    analysis = own.first()
    found = _work_on(analysis) if analysis and not advice.waiting().exists() else {}
    if own.update(**found, queued_at=timezone.now(), unanswered=0) and "report" not in found:
        analysis_jobs.queue_turn(analysis_id, turn + 1)


def _work_on(analysis: Analysis) -> dict[str, object]:
    """Returns the fields to store."""
    recording = recordings.of(analysis.game)
    deal = recording.deal
    tree = _tree(deal.variant, deal.deck, tuple(recording.steps))
    analyser = Analyser(tree, EFFORT, deal.proof.split(), analysis.notes)
    until = time.monotonic() + SLICE_SECONDS
    for _ in analyser.work():
        if time.monotonic() > until or advice.waiting().exists():
            percent = max(analysis.percent, int(100 * analyser.share_done()))
            return {"notes": analyser.notes, "percent": percent}
    return {"notes": None, "percent": 100, "report": _report(analyser, recording)}


def _report(analyser: Analyser, recording: recordings.Recording) -> dict[str, object]:
    survey, times, lines = analyser.survey, recording.times, analyser.winning_lines()
    return {
        "stretches": report.stretches(survey),
        "mistakes": explained_mistakes(analyser),
        "way_on": lines.get(survey.tree.visits[-1], []),
        "progress": survey.tree.progress(),
        "time": None if times is None else report.time_spent(survey, times, recording.ms or 0),
        "par": recording.deal.par,
        **report.moves_made(survey),
    }


def explained_mistakes(analyser: Analyser) -> list[dict[str, Any]]:
    """Each has its reason under `why`, as a code and cards, since readers differ in language."""
    tree, unlucky = analyser.survey.tree, analyser.unlucky_steps()
    explained: list[dict[str, Any]] = []
    for mistake in report.mistakes(analyser.survey, analyser.winning_lines()):
        step, why = mistake["step"], None
        if step in unlucky:
            why = reasons.Reason("luck")
        elif len(explained) < EFFORT.winning_lines:
            position = tree.positions[tree.visits[step - 1]]
            move, *win = map(parse_move, [mistake["move"], *mistake["line"]])
            seen = set(range(len(position.deck))) - tree.unseen(step)
            why = reasons.of_mistake(position, move, win, seen)
        explained.append({**mistake, "why": why and {"code": why.code, "cards": why.cards}})
    return explained


@lru_cache(maxsize=4)
def _tree(variant: engine.Variant, deck: str, steps: tuple[str, ...]) -> GameTree:
    return GameTree(engine.deal(variant, tuple(deck.split())), steps)
