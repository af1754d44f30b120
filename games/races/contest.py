"""A race as a contest: all runs begin together, get no hints, and end when time is up."""

from datetime import datetime

from games.models import Race
from games.races import ending, room_state
from games.runs.contest import Contest
from games.runs.ranking import Reason


class RaceContest(Contest[Race], model=Race):
    ends_runs = True

    @property
    def opens_at(self) -> datetime:
        return self.row.starts_at

    @property
    def closes_at(self) -> datetime:
        return room_state.closes_at(self.row)

    @property
    def is_closed(self) -> bool:
        return self.row.ended_at is not None

    def obstacle(self, started_at: datetime | None) -> Reason:
        return "race"

    def enforce_deadline(self, at: datetime) -> bool:
        return bool(ending.end_overdue([self.row.pk], at))
