"""Follows the progress of runs that are being played, replaying only their new steps."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.db.models import Case, Value, When
from django.db.models.functions import Substr

from games.engine import History, progress
from games.models import Run
from games.models.run import read_steps


@dataclass
class _Trail:
    history: History
    seq: int = 0
    log_length: int = 0
    percent: int = 0

    def extend(self, new_log: str) -> None:
        for step in read_steps(new_log):
            self.history.step(step.text)
            self.seq += 1
        self.log_length += len(new_log)
        self.percent = progress(self.history.position)


class Trails:
    def __init__(self) -> None:
        self._trails: dict[int, _Trail] = {}

    def percent(self, run_id: int) -> int:
        return self._trails[run_id].percent if run_id in self._trails else 0

    def follow(self, seqs: Mapping[int, int]) -> None:
        """Takes each run's id and its count of steps. Forgets all other runs."""
        trails = self._trails = {pk: trail for pk, trail in self._trails.items() if pk in seqs}
        new = Run.objects.filter(pk__in=seqs.keys() - trails.keys()).select_related(*Run.DEALS)
        for run in new.defer("log"):
            trails[run.pk] = _Trail(History(run.deal.opening()))
        behind = {pk: trail for pk, trail in trails.items() if trail.seq < seqs[pk]}
        if behind:
            unread = (When(pk=pk, then=Value(trail.log_length + 1)) for pk, trail in behind.items())
            ends = Run.objects.filter(pk__in=behind).values_list("pk", Substr("log", Case(*unread)))
            for pk, new_log in ends:
                behind[pk].extend(new_log)
