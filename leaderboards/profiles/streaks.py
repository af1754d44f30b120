"""Days in a row with a won daily.

A win counts if its run began on the deal's own day, whether or not it ranks. Only a day that was
due can break a streak: not a voided one, not one without a deal, and not one that is still open.

Seven won days in a row earn a freeze, which is spent on a due day without a win. Such a day breaks
no streak, overall or of a variant, and adds to none.
"""

from collections import defaultdict
from collections.abc import Collection, Set
from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import Count, Q, QuerySet

from accounts.models import Player
from games.common import days
from games.models import Daily, Run
from leaderboards.models import FreezeStart

DAYS_FOR_A_FREEZE, MOST_FREEZES = 7, 2


@dataclass(frozen=True)
class Streak:
    current: int = 0
    longest: int = 0
    last_won: date | None = None
    # Held now. They are the player's, so every variant's streak has the same.
    freezes: int = 0
    # The missed days that this streak has survived.
    freezes_spent: int = 0


def counted_wins(player: Player) -> QuerySet[Run]:
    return player.runs.filter(
        status=Run.Status.WON, timing__in=(Run.Timing.ON_TIME, Run.Timing.LATE), daily__isnull=False
    )


def overall(player: Player, until: date | None = None) -> Streak:
    """In any variant, as it stood after the day `until`. One voided deal excuses its whole day."""
    return _overall(player, until or days.today())[0]


def frozen_days(player: Player) -> set[date]:
    """The days on which a freeze was spent."""
    return _overall(player, days.today())[1]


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
    whole, frozen = _overall(player, days.today())
    return {game: _count(won[game], due[game], frozen, whole.freezes) for game in games}


def _overall(player: Player, until: date) -> tuple[Streak, set[date]]:
    wins = counted_wins(player).filter(daily__date__lte=until)
    won = set(wins.values_list("daily__date", flat=True).distinct())
    if not won:
        return Streak(), set()
    by_day = _past_dailies(min(won), until).values("date")
    unvoided = by_day.annotate(voided=Count("pk", filter=~Q(void_reason=""))).filter(voided=0)
    due = set(unvoided.values_list("date", flat=True)) - {day for _, day in _still_in_play(player)}
    held, frozen = _freezes(won, due)
    return _count(won, due, frozen, held), frozen


def _freezes(won: Set[date], due: Set[date]) -> tuple[int, set[date]]:
    """How many are held at the end, and the days on which one was spent."""
    if len(won) < DAYS_FOR_A_FREEZE:
        return 0, set()
    start = FreezeStart.objects.values_list("date", flat=True).first() or date.min
    held = in_a_row = 0
    frozen = set()
    for day in sorted(won | due):
        in_a_row = in_a_row + 1 if day in won else 0
        if not in_a_row and held:
            held -= 1
            frozen.add(day)
        elif in_a_row and in_a_row % DAYS_FOR_A_FREEZE == 0 and day >= start:
            held = min(held + 1, MOST_FREEZES)
    return held, frozen


def _past_dailies(first: date, last: date) -> QuerySet[Daily]:
    return Daily.objects.filter(date__range=(first, last), date__lt=days.today())


def _still_in_play(player: Player) -> set[tuple[str, date]]:
    """Yesterday's runs that midnight interrupted, during the hour in which they can still rank."""
    yesterday = days.today() - timedelta(days=1)
    if days.is_ranking_closed(yesterday):
        return set()
    begun = player.runs.filter(daily__date=yesterday, started_at__lt=days.ends_at(yesterday))
    return set(begun.filter(status=Run.Status.PLAYING).values_list("daily__game", "daily__date"))


def _count(won: Set[date], due: Set[date], frozen: Set[date], held: int) -> Streak:
    current = longest = spent = 0
    for day in sorted(won | due):
        if day in won:
            current += 1
        elif day in frozen and current:
            spent += 1
        else:
            current = spent = 0
        longest = max(longest, current)
    return Streak(current, longest, max(won, default=None), held, spent)
