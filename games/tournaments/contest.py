"""A round as a contest: one clock for all, no hints, and no cards shown until it has closed."""

from datetime import datetime

from accounts.models import Player
from games.models.tournament import Round
from games.runs.contest import Contest
from games.runs.ranking import Reason
from games.tournaments import clock


class RoundContest(Contest[Round], model=Round):
    ends_runs = tells_countdown = True

    @property
    def opens_at(self) -> datetime:
        assert self.row.opens_at is not None
        return self.row.opens_at

    @property
    def closes_at(self) -> datetime:
        return self.row.closes_at

    @property
    def is_closed(self) -> bool:
        return self.row.closed_at is not None

    def obstacle(self, started_at: datetime | None) -> Reason:
        return "round"

    def enforce_deadline(self, at: datetime) -> bool:
        if at < self.closes_at:
            return False
        round = Round.objects.get(pk=self.row.pk)  # it may have been extended
        if is_over := at >= round.closes_at:
            clock.time_out(round, round.closes_at)
        return is_over

    def may_see_cards(self, player: Player | None) -> bool:
        """Not even those who have finished: they may sit beside someone who has not."""
        return self.is_closed
