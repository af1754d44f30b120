"""Decides what a bot does next: follow its plan, slip, go back, or give up."""

from random import Random

from games.bots.looking.judgement import varied_weights
from games.bots.looking.planning import Effort, Plan, Planner
from games.bots.pacing import Pacer, Step
from games.bots.skills import Skill
from games.bots.table import Table
from games.engine import Move, Position
from games.solver.board.encoding import TURN

_STEPS_PER_CARD = 9
_MOST_BOARDS = 120_000
_RESTART_STEPS = 6  # a restart is as much trouble as so many undos


def play_through(
    opening: Position, skill: Skill, chance: Random
) -> tuple[list[Step], list[Move] | None]:
    """The bot's steps, and the moves that finish the game if it won."""
    player = _Player(opening, skill, chance)
    player.play()
    return player.pacer.steps, player.table.finish


class _Player:
    def __init__(self, opening: Position, skill: Skill, chance: Random) -> None:
        self.table, self.pacer = Table(opening), Pacer(chance)
        self._skill, self._chance = skill, chance
        self._planner = Planner(self.table.known, self.table.rules, skill.widest)
        self._most_steps = _STEPS_PER_CARD * len(opening.deck)
        self._boards = 0
        self._are_safe: list[bool] = []
        self._weights = varied_weights(chance)
        self.pacer.study(len(opening.deck) - len(opening.face_down))

    def play(self) -> None:
        tries = 0
        while not self._is_over() and tries <= self._skill.tries and self._boards < _MOST_BOARDS:
            kept = self._moves_to_keep(tries)
            plan = self._plan(kept, tries)
            if tries:
                self.pacer.ponder(plan.boards)
            is_misled = tries == 0 or self._chance.random() < self._skill.blindness
            if not plan.is_dead_end or is_misled:
                self._follow(kept, plan)
            tries = tries + 1 if plan.is_dead_end else 0

    def _is_over(self) -> bool:
        return self.table.finish is not None or len(self.pacer.steps) >= self._most_steps

    def _moves_to_keep(self, tries: int) -> int:
        """The longer the bot has been stuck, the further back it looks for its mistake."""
        share = self._chance.uniform(0.5, 1.5) * 0.15 * max(0, tries - 1)
        return round(len(self.table.line) * max(0, 1 - share))

    def _plan(self, kept: int, tries: int) -> Plan:
        skill = self._skill
        if tries:
            self._weights = varied_weights(self._chance)
        width = min(round(skill.width * 1.5**tries), skill.widest)
        effort = Effort(width, skill.patience + min(tries // 2, 4), skill.noise)
        seed = self._chance.getrandbits(62)
        line = self.table.line[:kept]
        plan = self._planner.plan(self.table.known, line, effort, self._weights, seed)
        self._boards += plan.boards
        return plan

    def _follow(self, kept: int, plan: Plan) -> None:
        """Goes back to where the plan leaves the line on the table, and plays on from there."""
        line = self.table.line
        wanted = [(code, 1) for code in line[:kept]]
        wanted += zip(plan.moves, plan.choices, strict=True)
        while kept < min(len(line), len(wanted)) and line[kept] == wanted[kept][0]:
            kept += 1
        if kept == len(wanted):
            return
        if kept + _RESTART_STEPS < (len(line) - kept) / 2:
            self.table.restart()
            self.pacer.restart()
            self._are_safe.clear()
        else:
            self._undo_to(kept)
        for code, choices in wanted[len(line) :]:
            if choices > 1 and self._chance.random() < self._skill.slips:
                self._slip(code, choices)
            if self._is_over():
                return
            self._move(code, choices)

    def _slip(self, instead_of: int, choices: int) -> None:
        others = [
            code
            for code in self._planner.options(self.table.known, self.table.line)
            if code not in (instead_of, TURN)
        ]
        self._move(self._chance.choice(others), choices)
        if self.table.finish is None:
            self._undo_to(len(self.table.line) - 1)

    def _move(self, code: int, choices: int) -> None:
        move, is_safe, shown = self.table.move(code)
        self._are_safe.append(is_safe)
        self.pacer.move(move, code, choices, is_safe)
        if shown:
            self.pacer.study(shown)

    def _undo_to(self, length: int) -> None:
        for undone in range(len(self.table.line) - length):
            self.table.undo()
            self.pacer.undo(undone == 0, self._are_safe.pop())
