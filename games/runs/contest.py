"""What a run needs to know about the daily, race or other contest that it belongs to.

A kind of contest is a model with a `deal`, a foreign key from `Run` that is listed in
`Run.CONTESTS`, and a subclass of `Contest` in its feature's `contest` module.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from datetime import datetime
from typing import Any, ClassVar, Generic, TypeVar

from accounts.models import Player
from games.copies import shown
from games.models import Run
from games.models.run import ContestRow, OpenedReplay
from games.runs.ranking import Reason

Row = TypeVar("Row", bound=ContestRow)

_kinds: dict[type, type["Contest[Any]"]] = {}


class Contest(ABC, Generic[Row]):
    gives_hints: ClassVar[bool] = False
    # Whether its wins go on a leaderboard.
    has_board: ClassVar[bool] = False
    # Whether `enforce_deadline` ends the runs that are unfinished when it closes.
    ends_runs: ClassVar[bool] = False
    # Whether a socket that is opened early is told how long it has to wait, and is not just silent.
    tells_countdown: ClassVar[bool] = False

    def __init_subclass__(cls, model: type[Row]) -> None:
        _kinds[model] = cls

    def __init__(self, row: Row) -> None:
        self.row = row

    @property
    @abstractmethod
    def opens_at(self) -> datetime:
        """No cards are sent before this."""

    @property
    @abstractmethod
    def closes_at(self) -> datetime:
        """No win counts after this."""

    @property
    @abstractmethod
    def is_closed(self) -> bool:
        """Whether its results are final, which makes its cards public."""

    @abstractmethod
    def obstacle(self, started_at: datetime | None) -> Reason | None:
        """Why a run begun at that time (or now, if None) cannot rank, whoever plays it."""

    def obstacle_for(self, player: Player | None, started_at: datetime | None) -> Reason | None:
        """As `obstacle`, with the reasons that concern only this player."""
        return self.obstacle(started_at)

    @property
    def void_reason(self) -> str:
        """Why staff have cancelled it, if they have."""
        return ""

    def timing(self, started_at: datetime, finished_at: datetime) -> str:
        """The value of `Run.timing` for a run that is ending."""
        return ""

    def enforce_deadline(self, at: datetime) -> bool:
        """Ends the unfinished runs if time was up at that moment, and says whether it was."""
        return False

    def may_see_cards(self, player: Player | None) -> bool:
        """Everyone may once it is closed. Until then, only those who have ended their own run."""
        if self.is_closed or player is None:
            return self.is_closed
        own = self.row.runs.filter(player=player, is_spare=False)
        return own.exclude(status=Run.Status.PLAYING).exists()

    @classmethod
    def card_check_of_own(cls, player: Player) -> Callable[[Row], bool]:
        """As `may_see_cards`, for any number of contests in which the player has a run."""
        return lambda row: cls(row).may_see_cards(player)

    def record_opened_replay(self, player: Player | None, run: Run | None) -> None:
        """Notes that the player was shown a run's moves or, with no run, the solver's."""
        opened = OpenedReplay.objects.filter(player=player, deal=self.row.deal_id, run=run)
        if not self.is_closed and not opened.exists() and (deal := self.row.deal):
            if run:
                shown.note_replay(run)
            else:
                shown.note_solution(deal)
            OpenedReplay.objects.create(player=player, deal=deal, run=run)


def of(row: ContestRow) -> Contest[Any]:
    """Takes a contest's row in the database, such as `run.contest`."""
    return _kinds[type(row)](row)


def card_check_of_own(player: Player) -> Callable[[ContestRow], bool]:
    checks = {model: kind.card_check_of_own(player) for model, kind in _kinds.items()}
    return lambda row: checks[type(row)](row)
