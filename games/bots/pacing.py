"""How long a bot takes over each step. It is a model of a person, and was not measured on any."""

from collections.abc import Sequence
from math import log2, sqrt
from random import Random
from typing import NamedTuple

from games.engine import Move
from games.engine.history import RESTART, UNDO

_AUTOMATIC_MS = 80  # as the browser plays them
_MOVE_MS, _TAP_MS = 330, 200
_BREATH_MS = 2600


class Step(NamedTuple):
    """`thought` is in units of the bot's pace: the time that it takes to choose a plain move."""

    text: str
    hand_ms: int
    thought: float


def duration_ms(steps: Sequence[Step], pace: float) -> int:
    return sum(step.hand_ms + round(1000 * pace * step.thought) for step in steps)


class Pacer:
    """Collects a game's steps, each with the time that goes before it."""

    def __init__(self, chance: Random) -> None:
        self.steps: list[Step] = []
        self._chance = chance
        self._thought = 0.0
        # Even the fastest stops once to take stock, early in the game.
        self._steps_to_breath = chance.randint(4, 12)
        self._made: set[int] = set()

    def study(self, cards: int) -> None:
        """Looks over cards that are new to the bot."""
        self._think(0.25 * cards)

    def ponder(self, boards: int) -> None:
        """Stops to find a way out of a dead end, with a search of so many boards."""
        self._think(0.5 + 0.04 * sqrt(boards))

    def move(self, move: Move, code: int, choices: int, is_safe: bool) -> None:
        if is_safe:
            self.steps.append(Step(str(move), _AUTOMATIC_MS, 0))
            return
        is_turn = "s" in (move.source, move.target) and not move.is_pair
        if is_turn:
            self._think(0.4)
        elif code in self._made:
            self._think(0.5)
        else:
            self._think(0.5 + 0.25 * log2(1 + choices))
            if self._chance.random() < min(0.02 * (choices - 1), 0.15):
                self._think(3)
        self._made.add(code)
        self._add(str(move), _TAP_MS if is_turn else _MOVE_MS)

    def undo(self, is_first: bool, is_safe: bool) -> None:
        """`is_safe` is for an automatic move, which is taken back with the move before it."""
        self._think(1 if is_first else 0.05)
        self._add(UNDO, _AUTOMATIC_MS if is_safe else _TAP_MS)

    def restart(self) -> None:
        self._think(3)
        self._add(RESTART, 2 * _MOVE_MS)

    def _think(self, units: float) -> None:
        self._thought += units * self._chance.lognormvariate(-0.125, 0.5)

    def _add(self, text: str, hand_ms: int) -> None:
        self._steps_to_breath -= 1
        hand_ms += _BREATH_MS * (self._steps_to_breath == 0)
        self.steps.append(
            Step(text, round(hand_ms * self._chance.uniform(0.8, 1.4)), self._thought)
        )
        self._thought = 0
