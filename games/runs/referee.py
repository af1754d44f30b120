"""Checks one run's moves in memory. It does no I/O, and is passed the time."""

from games.engine import History, MoveError, finishing_moves
from games.engine.history import canonical_step
from games.models import Run
from games.models.run import Step
from games.runs.store import Append, Ending

MOST_STEPS = 20_000


class RefusedError(Exception):
    """The message is the reason that the player gets."""


class Referee:
    def __init__(self, run: Run) -> None:
        assert run.started_at is not None
        self.run_id = run.pk
        self.history = History(run.deal.opening())
        self.steps: list[str] = []
        self.ending: Ending | None = None
        self.shown_by_finish: list[int] = []
        self.started = run.started_at.timestamp()
        self._shown: dict[int, list[int]] = {}
        self._latest_ms = 0
        self._unsaved: list[Step] = []
        self._is_ending_saved = False
        self.catch_up(run)

    @property
    def seq(self) -> int:
        return len(self.steps)

    def catch_up(self, run: Run) -> None:
        """Applies the steps that other sockets have stored. Save this referee's own steps first."""
        self.assisted = run.assisted
        if run.seq > self.seq:
            for step in run.steps()[self.seq :]:
                self._apply(step)
        if run.is_over and self.ending is None:
            assert run.ms is not None
            self._end(Run.Status(run.status), run.ms, run.finish.split())
            self._is_ending_saved = True

    def clock(self, now: float) -> int:
        """The run's time in ms. It never goes back, even if the system's clock does."""
        if self.ending:
            return self.ending.ms
        return max(self._latest_ms, round((now - self.started) * 1000))

    def judge(self, seq: int, text: str, arrived: float) -> list[int]:
        """Accepts a new or resent step. Returns the deck places of the cards it revealed."""
        try:
            text = canonical_step(text)
            if seq <= self.seq:
                if self.steps[seq - 1] != text:
                    raise RefusedError(f"Move {seq} is already stored as {self.steps[seq - 1]}.")
            else:
                self._accept(seq, Step(self.clock(arrived), text))
        except MoveError as error:
            raise RefusedError(str(error)) from error
        return self._shown.get(seq, [])

    def give_up(self, arrived: float) -> None:
        if self.ending is None:
            self._end(Run.Status.GIVEN_UP, self.clock(arrived), [])

    def take_unsaved(self) -> Append | None:
        """Returns the steps and ending that must be stored before they are acknowledged."""
        ending = None if self._is_ending_saved else self.ending
        if not self._unsaved and not ending:
            return None
        steps, self._unsaved = self._unsaved, []
        self._is_ending_saved = self.ending is not None
        return Append(self.run_id, self.seq - len(steps), steps, ending)

    def _accept(self, seq: int, step: Step) -> None:
        if self.ending:
            raise RefusedError("The run is over.")
        if seq != self.seq + 1:
            raise RefusedError(f"A move is missing: the next one is number {self.seq + 1}.")
        if seq > MOST_STEPS:
            raise RefusedError(f"A run holds at most {MOST_STEPS} moves and undos.")
        self._apply(step)
        self._unsaved.append(step)
        if (finish := finishing_moves(self.history.position)) is not None:
            self._end(Run.Status.WON, step.ms, [str(move) for move in finish])

    def _apply(self, step: Step) -> None:
        shown = self.history.step(step.text)
        self.steps.append(step.text)
        self._latest_ms = step.ms
        if shown:
            self._shown[self.seq] = shown

    def _end(self, status: Run.Status, ms: int, finish: list[str]) -> None:
        self.shown_by_finish = [at for move in finish for at in self.history.step(move)]
        self.ending = Ending(status, ms, len(self.history.line), tuple(finish))
