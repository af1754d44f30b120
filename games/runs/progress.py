"""Follows the progress of runs that are being played, replaying only their new steps."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from django.db.models import F
from django.db.models.functions import Length, Right

from games.engine import History, Position, progress
from games.models import Run
from games.models.run import Step, read_steps

# The end of a log that is read first. It has about ten steps, and mostly all that are new.
_TAIL = 160


@dataclass
class _Trail:
    history: History
    seq: int = 0
    log_length: int = 0
    percent: int = 0
    best: int = 0

    def extend(self, new_log: str) -> None:
        for step in read_steps(new_log):
            self.history.step(step.text)
            self.seq += 1
        self.log_length += len(new_log)
        self.percent = progress(self.history.position)
        self.best = max(self.best, self.percent)


class Trails:
    def __init__(self) -> None:
        self._trails: dict[int, _Trail] = {}

    def percent(self, run_id: int) -> int:
        return self._trails[run_id].percent if run_id in self._trails else 0

    def best(self, run_id: int) -> int:
        """The highest that was seen. It can miss a peak between two looks."""
        return self._trails[run_id].best if run_id in self._trails else 0

    def follow(self, seqs: Mapping[int, int]) -> None:
        """Takes each run's id and its count of steps. Forgets all other runs."""
        trails = self._trails = {pk: trail for pk, trail in self._trails.items() if pk in seqs}
        if new := seqs.keys() - trails.keys():
            for run in Run.objects.filter(pk__in=new).select_related(*Run.DEALS).defer("log"):
                trails[run.pk] = _Trail(History(run.deal.opening()))
        behind = [pk for pk, trail in trails.items() if trail.seq < seqs[pk]]
        if behind and (far_behind := self._read(behind, Right("log", _TAIL))):
            self._read(far_behind, F("log"))

    def _read(self, run_ids: list[int], part: F | Right) -> list[int]:
        """Plays the new steps in that part of each log. Returns the runs that have more."""
        left = []
        rows = Run.objects.filter(pk__in=run_ids)
        for pk, length, text in rows.values_list("pk", Length("log"), part):
            trail = self._trails[pk]
            if (unread := length - trail.log_length) > len(text):
                left.append(pk)
            else:
                trail.extend(text[len(text) - unread :])
        return left


def furthest(opening: Position, steps: Iterable[Step]) -> tuple[int, int]:
    """The highest progress that the steps reach, and the run's clock when they first do."""
    history, best = History(opening), (0, 0)
    for step in steps:
        history.step(step.text)
        if (percent := progress(history.position)) > best[0]:
            best = percent, step.ms
    return best
