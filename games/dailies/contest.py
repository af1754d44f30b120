"""A daily as a contest: each player has one run, which ranks if it begins on the day."""

from datetime import datetime, timedelta

from accounts.models import Player
from games.common import days
from games.models import Daily, Run, Sighting
from games.runs.contest import Contest
from games.runs.ranking import Reason


class DailyContest(Contest[Daily], model=Daily):
    gives_hints = has_board = True

    @property
    def opens_at(self) -> datetime:
        return days.ends_at(self.row.date - timedelta(days=1))

    @property
    def closes_at(self) -> datetime:
        return days.ranking_closes_at(self.row.date)

    @property
    def is_closed(self) -> bool:
        return days.is_ranking_closed(self.row.date)

    @property
    def void_reason(self) -> str:
        return self.row.void_reason

    def obstacle(self, started_at: datetime | None) -> Reason | None:
        if (days.day_of(started_at) if started_at else days.today()) != self.row.date:
            return "archive"
        if self.void_reason:
            return "voided"
        return "late" if self.is_closed else None

    def obstacle_for(self, player: Player | None, started_at: datetime | None) -> Reason | None:
        if reason := self.obstacle(started_at):
            return reason
        if player and Sighting.objects.filter(player=player, deal=self.row.deal_id).exists():
            return "seen"
        return "banned" if player and player.is_banned else None

    def timing(self, started_at: datetime, finished_at: datetime) -> Run.Timing:
        if days.day_of(started_at) != self.row.date:
            return Run.Timing.ARCHIVE
        return Run.Timing.LATE if finished_at > self.closes_at else Run.Timing.ON_TIME


def enter(*, player: Player, daily: Daily) -> Run:
    """Gets or makes the player's run. The constraint `one_run_per_daily` rules out a second."""
    return Run.objects.get_or_create(player=player, daily=daily, is_spare=False)[0]
