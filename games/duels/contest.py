"""A duel as a contest: its runs begin together, get no hints, and end after an hour."""

from collections.abc import Callable
from datetime import datetime

from django.db.models import Q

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
        """Nobody may while it could help a player who can still win a duel on the deal."""
        runs = Run.objects.filter(duel__deal=self.row.deal_id)
        playing = runs.filter(status=Run.Status.PLAYING)
        if player and runs.filter(player=player).exists():
            return not playing.filter(_helped_by(player)).exists()
        # An outsider retires the deal. That comes first, so that no duel begins after the check.
        stock.retire(self.row.deal_id)
        return not playing.exists()

    @classmethod
    def card_check_of_own(cls, player: Player) -> Callable[[Duel], bool]:
        helped = stock.being_played().filter(_helped_by(player))
        secret = set(helped.values_list("duel__deal", flat=True))
        return lambda duel: duel.deal_id not in secret

    def record_opened_replay(self, player: Player | None, run: Run | None) -> None:
        """There is nothing to note: whoever was shown a line is never dealt this deal."""


def _helped_by(player: Player) -> Q:
    return Q(player=player) | Q(side__result="")
