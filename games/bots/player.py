"""Decides what a bot does next: follow its plan, slip, go back, or give up."""

from random import Random

from games.bots.looking.judgement import Weights, varied_weights
from games.bots.looking.planning import Plan, Planner, Thought
from games.bots.pacing import Pacer
from games.bots.skills import Skill, is_spider
from games.bots.table import Table
from games.engine import Position

# For each card of the pack, the steps that a bot makes before it gives up.
_FEWEST_STEPS, _MOST_STEPS = 2, 9
_OVERDRAFT = 2000  # of stamina, to make the fewest steps
_RESTART_STEPS = 6  # a restart is as much trouble as so many undos
_TASTE = 0.2  # how far a bot's weights are from the usual ones
_WHIM = 100
_LEAST_BOARDS = 20  # that a search takes of a bot's stamina
# With each try at a way out, the bot looks back over up to this much more of its line.
_REACH, _SPIDER_REACH = 0.05, 0.6


class Player:
    """Plays one game. Its steps end up in `pacer`, and its result in `table`."""

    def __init__(self, opening: Position, skill: Skill, chance: Random) -> None:
        self.table, self.pacer = Table(opening), Pacer(chance)
        self._skill, self._chance = skill, chance
        self._planner = Planner(self.table.known, self.table.rules, skill.widest)
        self._is_spider = is_spider(opening.variant)
        self._cards = len(opening.deck)
        self._stamina = skill.stamina
        self._are_safe: list[bool] = []  # for each move of the line
        self.pacer.study(len(opening.deck) - len(opening.face_down))

    def play(self) -> None:
        weights = varied_weights(self._chance, _TASTE)
        is_wary = False  # it has played into one dead end, and may see the next coming
        while not self._is_over():
            kept = len(self.table.line)
            plan = self._plan(kept, self._skill.width, 0, weights)
            if not (plan.is_dead_end and is_wary and self._chance.random() > self._skill.blindness):
                self._follow(kept, plan)
            if not (plan.is_dead_end or plan.moves):
                return  # the same empty plan would come again for ever, and stall the worker
            if plan.is_dead_end:
                is_wary = True
                if not self._find_a_way_out():
                    return

    def _is_over(self) -> bool:
        return self.table.finish is not None or len(self.pacer.steps) >= _MOST_STEPS * self._cards

    def _has_lost_heart(self) -> bool:
        has_tried = len(self.pacer.steps) >= _FEWEST_STEPS * self._cards
        return self._stamina <= (0 if has_tried else -_OVERDRAFT)

    def _find_a_way_out(self) -> bool:
        """Looks ever further back for a win or a new card, and plays to it. False to give up."""
        tries = boards = 0
        while not (self._is_over() or self._has_lost_heart()):
            tries += 1
            kept, plan = self._think_again(tries)
            self._stamina -= max(plan.boards, _LEAST_BOARDS)
            boards += plan.boards
            # A bot with no stamina left tries whatever it thinks of.
            is_misled = self._stamina <= 0 or self._chance.random() < self._skill.blindness / tries
            if is_misled or not plan.is_dead_end:
                self.pacer.ponder(boards)
                boards = 0
                self._follow(kept, plan)
            if not plan.is_dead_end:
                return True
        return False

    def _think_again(self, tries: int) -> tuple[int, Plan]:
        """How many moves of the line to keep, and a plan from there."""
        skill, chance = self._skill, self._chance
        reach = tries * (_SPIDER_REACH if self._is_spider else _REACH)
        kept = round(len(self.table.line) * max(0, 1 - chance.uniform(0, min(reach, 1.5))))
        width = min(skill.width * 1.5 ** min(tries, 20), skill.widest)
        # Spider yields to a wide search, and the other games sooner to many that differ.
        if self._is_spider:
            return kept, self._plan(kept, round(width), 0, varied_weights(chance, _TASTE))
        width = skill.width * (width / skill.width) ** (chance.random() ** 2)
        whim = round(chance.uniform(0, _WHIM) / width**0.25)
        return kept, self._plan(kept, round(width), whim, varied_weights(chance, 2 * _TASTE))

    def _plan(self, kept: int, width: int, whim: int, weights: Weights) -> Plan:
        skill = self._skill
        thought = Thought(width, skill.patience, skill.noise, whim, self._chance.getrandbits(62))
        return self._planner.plan(self.table.line[:kept], thought, weights)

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
            if self.table.finish is None:
                self._move(code, choices)
            if self._is_over():
                return

    def _slip(self, instead_of: int, choices: int) -> None:
        others = [code for code in self._planner.options(self.table.line) if code != instead_of]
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
