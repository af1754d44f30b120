"""Plays the known lines at a chosen pace, as people and scripts do."""

import random
from itertools import accumulate

from games.engine import parse_move, play
from games.engine.safety import is_safe
from games.runs import ending
from games.runs.referee import Referee
from tests.support.deals import KNOWN, deciding_line, start_run
from tests.support.positions import dealt


def by_script(game, wait_ms=0):
    """The line as (wait, step) pairs, at an even pace."""
    return [(wait_ms, move) for move in deciding_line(game)]


def by_hand(game, a_second=3, seed=0, pause_ms=0):
    """Unevenly, with quick bursts and one pause. Safe moves follow at once, as the browser's do."""
    line, chance = deciding_line(game), random.Random(seed)
    positions = accumulate(line, play, initial=dealt(game, KNOWN[game][0]))
    efforts = [
        0 if is_safe(position, parse_move(move)) else chance.choice([0.3, 1, 1, 1.7]) + n % 5 / 9
        for n, (position, move) in enumerate(zip(positions, line, strict=False))
    ]
    scale = 1000 / a_second * sum(map(bool, efforts)) / sum(efforts)
    waits = [round(effort * scale) for effort in efforts]
    waits[len(line) // 2] += pause_ms
    return list(zip(waits, line, strict=True))


def stalled(steps, start_ms, for_ms):
    """What was sent during the stall arrives together at its end."""
    sent = accumulate(wait for wait, _ in steps)
    times = [start_ms + for_ms if start_ms <= ms < start_ms + for_ms else ms for ms in sent]
    return [
        (ms - before, step)
        for before, ms, (_, step) in zip([0, *times], times, steps, strict=False)
    ]


def play_out(daily, steps, player=None, run=None):
    """Has the referee judge and store the steps, which must win."""
    run = run or start_run(daily, player)
    referee, ms = Referee(run), 0
    for seq, (wait, step) in enumerate(steps, start=1):
        ms += wait
        referee.judge(seq, step, referee.started + ms / 1000)
    assert ending.append_and_end(referee.take_unsaved())
    run.refresh_from_db()
    return run
