"""Plays a deal with a bot. Only workers import it, since it needs Numba."""

from dataclasses import dataclass
from itertools import accumulate
from random import Random

from games.bots.pacing import Step
from games.bots.player import play_through
from games.bots.skills import SKILLS
from games.bots.strengths import calibration
from games.engine import Move, Position

LONGEST_MS = 50 * 60_000


@dataclass(frozen=True)
class BotGame:
    """`steps` are as in a run's log: the ms since the start, and a move, `undo` or `restart`.

    A win's steps end at the deciding move, and `finish` has the moves that follow by themselves.
    `ms` is the time of that move, or else the time at which the bot gave up.
    """

    steps: list[tuple[int, str]]
    finish: list[str]
    is_won: bool
    ms: int


def play(opening: Position, strength: int, seed: int | str) -> BotGame:
    """The same arguments always give the same game. The engine has played every step of it."""
    pace = calibration(opening.variant.slug, strength).pace
    return at_pace(*untimed_game(opening, strength, seed), pace)


def untimed_game(
    opening: Position, strength: int, seed: int | str
) -> tuple[list[Step], list[Move] | None]:
    return play_through(opening, SKILLS[strength], Random(f"{strength} {seed}"))


def at_pace(steps: list[Step], finish: list[Move] | None, pace: float) -> BotGame:
    times = accumulate(step.ms(pace) for step in steps)
    timed = [(ms, step.text) for ms, step in zip(times, steps, strict=True) if ms < LONGEST_MS]
    last_ms = timed[-1][0] if timed else 0
    if finish is None or len(timed) < len(steps):
        return BotGame(timed, [], is_won=False, ms=last_ms + round(10_000 * pace))
    return BotGame(timed, [str(move) for move in finish], is_won=True, ms=last_ms)
