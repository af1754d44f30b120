"""Works out each racer's progress from their log, replaying only the new steps."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Case, Value, When
from django.db.models.functions import Substr

from games.engine import History, progress
from games.models import Run
from games.models.run import read_steps
from games.races.room_state import RoomState, RunState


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


class RaceProgress:
    def __init__(self) -> None:
        self._trails: dict[int, _Trail] = {}

    def percent(self, run: RunState) -> int:
        if _is_won(run):
            return 100
        return self._trails[run.pk].percent if run.pk in self._trails else 0

    def follow(self, rooms: Iterable[RoomState]) -> None:
        """Reads the new ends of these rooms' logs, and forgets all other runs."""
        runs = (run for room in rooms if room.race for run in room.race.runs)
        seqs = {run.pk: run.seq for run in runs if run.seq and not _is_won(run)}
        trails = self._trails = {pk: trail for pk, trail in self._trails.items() if pk in seqs}
        new = Run.objects.filter(pk__in=seqs.keys() - trails.keys()).select_related("race__deal")
        for run in new.defer("log"):
            trails[run.pk] = _Trail(History(run.deal.opening()))
        behind = {pk: trail for pk, trail in trails.items() if trail.seq < seqs[pk]}
        if behind:
            unread = (When(pk=pk, then=Value(trail.log_length + 1)) for pk, trail in behind.items())
            ends = Run.objects.filter(pk__in=behind).values_list("pk", Substr("log", Case(*unread)))
            for pk, new_log in ends:
                behind[pk].extend(new_log)


def _is_won(run: RunState) -> bool:
    return run.standing in ("won", "held")
