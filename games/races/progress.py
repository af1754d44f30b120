"""Works out each racer's progress."""

from collections.abc import Iterable

from games.races.room_state import RoomState, RunState
from games.runs.progress import Trails


class RaceProgress:
    def __init__(self) -> None:
        self._trails = Trails()

    def percent(self, run: RunState) -> int:
        return 100 if _is_won(run) else run.bot_percent or self._trails.percent(run.pk)

    def follow(self, rooms: Iterable[RoomState]) -> None:
        """Reads the new ends of these rooms' logs, and forgets all other runs."""
        runs = (run for room in rooms if room.race for run in room.race.runs)
        self._trails.follow({run.pk: run.seq for run in runs if run.seq and not _is_won(run)})


def _is_won(run: RunState) -> bool:
    return run.standing in ("won", "held")
