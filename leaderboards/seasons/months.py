"""A month to complete. It is worked out from the runs, so it follows merges and voided days.

A day is complete when any of its dailies is won: begun on the day, or made up within its month.
"""

from collections import defaultdict
from collections.abc import Set
from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import Count, Q

from accounts.models import Player
from games.common import days
from games.dailies.schedule import end_of_month, span
from games.medals.times import MEDALS, Medal
from games.models import Daily, Run

BRONZE_DAYS, SILVER_DAYS = 10, 20


@dataclass(frozen=True)
class Month:
    first: date
    completed: Set[date]
    # The days that the trophy for every day does not ask for.
    excused: Set[date]

    @property
    def days(self) -> int:
        return len(self.completed)

    @property
    def goals(self) -> dict[Medal, int]:
        """The days that each trophy needs, the least first."""
        every_day = end_of_month(self.first).day - len(self.excused - self.completed)
        return {"bronze": BRONZE_DAYS, "silver": SILVER_DAYS, "gold": max(SILVER_DAYS, every_day)}

    @property
    def trophy(self) -> Medal | None:
        return next((medal for medal in MEDALS if self.days >= self.goals[medal]), None)

    @property
    def is_open(self) -> bool:
        return self.first == days.today().replace(day=1)

    @property
    def next_trophy(self) -> int | None:
        """The days that the next trophy needs. None after the last, and once the month is over."""
        ahead = (goal for goal in self.goals.values() if goal > self.days)
        return next(ahead, None) if self.is_open else None

    def can_make_up(self, day: date) -> bool:
        return self.is_open and self.first <= day < days.today() and day not in self.completed


def of(player: Player | None, day: date) -> Month:
    """The month that holds the day."""
    first, last = day.replace(day=1), end_of_month(day)
    return Month(first, _completed(player, first, last), _excused(first, last))


def played(player: Player | None) -> list[Month]:
    """Each month in which the player has completed a day, the latest first."""
    by_month = defaultdict(set)
    for day in _completed(player, date.min, days.today()):
        by_month[day.replace(day=1)].add(day)
    excused = _excused(min(by_month), days.today()) if by_month else set()
    return [
        Month(first, completed, {day for day in excused if day.replace(day=1) == first})
        for first, completed in sorted(by_month.items(), reverse=True)
    ]


def _completed(player: Player | None, first: date, last: date) -> set[date]:
    if player is None:
        return set()
    wins = player.runs.filter(status=Run.Status.WON, daily__date__range=(first, last))
    in_archive = Q(timing=Run.Timing.ARCHIVE)
    on_the_day = wins.exclude(in_archive).values_list("daily__date", flat=True).distinct()
    later = wins.filter(in_archive).values_list("daily__date", "started_at", "finished_at")
    return {*on_the_day, *(day for day, began, ended in later if _is_in_time(day, began, ended))}


def _is_in_time(day: date, began: datetime | None, ended: datetime | None) -> bool:
    """A game that the month's last midnight interrupts has the same hour as a ranked one."""
    last = end_of_month(day)
    if began is None or ended is None:
        return False
    return began < days.ends_at(last) and ended <= days.ranking_closes_at(last)


def _excused(first: date, last: date) -> set[date]:
    """As for the streak: days with a voided deal, and past days that had no deal."""
    today = days.today()
    begun = span(first, min(last, today))
    by_day = Daily.objects.filter(date__range=(first, min(last, today))).values_list("date")
    voided = dict(by_day.annotate(voided=Count("pk", filter=~Q(void_reason=""))))
    return {day for day in begun if voided.get(day, day < today)}
