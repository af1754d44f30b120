"""Runs with steps and times of a test's own choosing."""

from games.runs import ending
from games.runs.referee import Referee


def end_run(run, steps, times=None):
    """Has the referee judge the steps, a second apart by default. Unless they win, it gives up."""
    referee, began = Referee(run), run.started_at.timestamp()
    times = times or [1000 * n for n in range(1, len(steps) + 1)]
    for seq, (step, ms) in enumerate(zip(steps, times, strict=True), start=1):
        referee.judge(seq, step, began + ms / 1000)
    referee.give_up(began + max([0, *times]) / 1000 + 1)
    assert ending.append_and_end(referee.take_unsaved())
    run.refresh_from_db()
    return run
