"""Days in a row with a won daily.

A win counts if its run began on the deal's own day, whether or not it ranks. Only a day that was
due can break a streak: not a voided one, not one without a deal, and not one that is still open.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import Count, Q, QuerySet

from accounts.models import Player
from games.common import days
from games.models import Daily, Run


@dataclass(frozen=True)
class Streak:
    current: int = 0
    longest: int = 0
    last_won: date | None = None


def counted_wins(player: Player) -> QuerySet[Run]:
    return player.runs.filter(
        status=Run.Status.WON, timing__in=(Run.Timing.ON_TIME, Run.Timing.LATE), daily__isnull=False
    )


def overall(player: Player, until: date | None = None) -> Streak:
    """In any variant, as it stood after the day `until`. One voided deal excuses its whole day."""
    until = until or days.today()
    wins = counted_wins(player).filter(daily__date__lte=until)
    won = set(wins.values_list("daily__date", flat=True).distinct())
    if not won:
        return Streak()
    by_day = _past_dailies(min(won), until).values("date")
    unvoided = by_day.annotate(voided=Count("pk", filter=~Q(void_reason=""))).filter(voided=0)
    due = set(unvoided.values_list("date", flat=True))
    return _count(won, due - {day for _, day in _still_in_play(player)})


def by_game(player: Player, games: Collection[str]) -> dict[str, Streak]:
    won: dict[str, set[date]] = defaultdict(set)
    wins = counted_wins(player).filter(daily__game__in=games)
    for game, day in wins.values_list("daily__game", "daily__date"):
        won[game].add(day)
    due: dict[str, set[date]] = defaultdict(set)
    if won:
        dailies = _past_dailies(min(map(min, won.values())), days.today())
        offered = dailies.filter(game__in=list(won), void_reason="").values_list("game", "date")
        for game, day in set(offered) - _still_in_play(player):
            due[game].add(day)
    return {game: _count(won[game], due[game]) for game in games}


def _past_dailies(first: date, last: date) -> QuerySet[Daily]:
    return Daily.objects.filter(date__range=(first, last), date__lt=days.today())


def _still_in_play(player: Player) -> set[tuple[str, date]]:
    """Yesterday's runs that midnight interrupted, during the hour in which they can still rank."""
    yesterday = days.today() - timedelta(days=1)
    if days.is_ranking_closed(yesterday):
        return set()
    begun = player.runs.filter(daily__date=yesterday, started_at__lt=days.ends_at(yesterday))
    return set(begun.filter(status=Run.Status.PLAYING).values_list("daily__game", "daily__date"))


def _count(won: set[date], due: set[date]) -> Streak:
    current = longest = 0
    for day in sorted(won | due):
        current = current + 1 if day in won else 0
        longest = max(longest, current)
    return Streak(current, longest, max(won, default=None))
