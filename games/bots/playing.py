"""Plays a deal with a bot. Only workers import it, since it needs Numba."""

from dataclasses import dataclass
from itertools import accumulate
from random import Random
from typing import NamedTuple

from games.bots.pacing import Step, duration_ms
from games.bots.player import Player
from games.bots.skills import skill
from games.bots.strengths import calibration
from games.engine import Move, Position

LONGEST_MS = 45 * 60_000  # a bot that has not won by then gives up
FORM_SPREAD = 0.3  # the standard deviation of the logarithm of `UntimedGame.form`

_LAST_LOOK = 8  # the thought before giving up, in units of the pace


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


class UntimedGame(NamedTuple):
    steps: list[Step]
    finish: list[Move] | None  # None if the bot gave up
    form: float  # multiplies the bot's pace in this game: it has good days and bad


def play(opening: Position, strength: int, seed: int | str) -> BotGame:
    """The same arguments always give the same game. The engine has played every step of it."""
    pace = calibration(opening.variant.slug, strength).pace
    steps, finish, form = play_untimed(opening, strength, seed)
    times = accumulate(duration_ms([step], pace * form) for step in steps)
    timed = [(ms, step.text) for ms, step in zip(times, steps, strict=True) if ms < LONGEST_MS]
    last_ms = timed[-1][0] if timed else 0
    if finish is None or len(timed) < len(steps):
        given_up_ms = last_ms + round(1000 * _LAST_LOOK * pace * form)
        return BotGame(timed, [], is_won=False, ms=min(given_up_ms, LONGEST_MS))
    return BotGame(timed, [str(move) for move in finish], is_won=True, ms=last_ms)


def play_untimed(opening: Position, strength: int, seed: int | str) -> UntimedGame:
    """A bot's moves do not depend on its pace, so calibration can try many paces on one game."""
    # With the face-up cards in it, one seed does not give the same form on every deal.
    chance = Random(f"{strength} {seed} {opening.visible_piles()}")
    form = chance.lognormvariate(0, FORM_SPREAD)
    player = Player(opening, skill(opening.variant, strength), chance)
    player.play()
    return UntimedGame(player.pacer.steps, player.table.finish, form)
