"""A duel as a contest: its runs begin together, get no hints, and end after an hour."""

from datetime import datetime

from accounts.models import Player
from games.duels import settling, stock
from games.models import Duel, Run
from games.runs.contest import Contest
from games.runs.ranking import Reason


class DuelContest(Contest[Duel], model=Duel):
    ends_runs = True

    @property
    def opens_at(self) -> datetime:
        return self.row.starts_at

    @property
    def closes_at(self) -> datetime:
        return self.row.closes_at

    @property
    def is_closed(self) -> bool:
        return self.row.closed_at is not None

    def obstacle(self, started_at: datetime | None) -> Reason:
        return "duel"

    def enforce_deadline(self, at: datetime) -> bool:
        if is_over := at >= self.closes_at:
            settling.end_if_due(self.row.pk)
        return is_over

    def may_see_cards(self, player: Player | None) -> bool:
        """A player of the deal may, after their run. Anyone else takes it out of the stock."""
        runs = Run.objects.filter(duel__deal=self.row.deal_id)
        if player and (own := set(runs.filter(player=player).values_list("status", flat=True))):
            return Run.Status.PLAYING not in own
        # In this order, no duel can begin on the deal between the check and the showing.
        stock.retire(self.row.deal_id)
        return not runs.filter(status=Run.Status.PLAYING).exists()

    def record_opened_replay(self, player: Player | None, run: Run | None) -> None:
        """There is nothing to note: whoever was shown a line is never dealt this deal."""
