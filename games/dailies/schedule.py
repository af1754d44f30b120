"""Gives each day a deal from the pool, and looks up the deal of a day."""

from calendar import monthrange
from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from functools import partial
from typing import NamedTuple

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import BooleanField, ExpressionWrapper, F, Q, QuerySet
from django.db.models.functions import Abs
from django.utils.translation import gettext as _

from accounts.models import Player
from games.common import days, queue
from games.common.rush import kept_in_a_rush
from games.dailies import pool
from games.engine import all_variants
from games.models import Daily, MedalTimes, ProvedDeal
from games.models.curating import WaitingTitle

DAYS_AHEAD = 30
# A new site also gets this many days before its first, within the month.
DAYS_BEHIND = 30
_GRADE_BY_WEEKDAY = (1, 2, 2, 3, 4, 4, 5)


class NoDailyError(LookupError):
    """The message says why there is none to play."""


class Facts(NamedTuple):
    """The facts about a daily that are public before it is played."""

    grade: int | None = None
    par: int | None = None
    title: str = ""
    void_reason: str = ""


def published(game: str, day: date, player: Player | None = None) -> Daily:
    """The daily of today or an earlier day. Future days stay secret.

    In a game that is no longer offered, `player` still gets the days that they have a run in.
    """
    if game not in settings.GAMES:
        own = Daily.objects.select_related("deal").filter(game=game, date=day, runs__player=player)
        if player and game.isprintable() and (begun := own.first()):
            return begun
        raise NoDailyError(f"This site has no game called {game[:32]!r}.")
    if day > days.today():
        raise NoDailyError(_("That day has not begun."))
    daily = _of_day(game, day)
    if daily is None:
        is_today = day == days.today()
        raise NoDailyError(
            _("The deal is being prepared.") if is_today else _("That day had no deal.")
        )
    return daily


@kept_in_a_rush
def _of_day(game: str, day: date) -> Daily | None:
    return Daily.objects.select_related("deal").filter(game=game, date=day).first()


def has_board(game: str, day: date) -> bool:
    """The boards of a game whose file has gone stay, for the days that it had."""
    if day > days.today() or not game.isprintable():
        return False
    if game in all_variants():
        return game in settings.GAMES
    return Daily.objects.filter(game=game, date=day).exists()


@kept_in_a_rush
def facts_of(day: date) -> dict[str, Facts]:
    columns = "game", "deal__grade", "deal__par", "title", "void_reason"
    rows = Daily.objects.filter(date=day).values_list(*columns)
    return {game: Facts(*facts) for game, *facts in rows}


def grade_for(day: date) -> int:
    """Easy on Monday, hard on Sunday."""
    return _GRADE_BY_WEEKDAY[day.weekday()]


def open_days(games: list[str]) -> list[tuple[date, str]]:
    """The days that still need a deal, the most urgent first."""
    today = days.today()
    taken = set(Daily.objects.filter(date__gte=today).values_list("date", "game"))
    coming = (today + timedelta(days=ahead) for ahead in range(DAYS_AHEAD + 1))
    return [(day, game) for day in coming for game in games if (day, game) not in taken]


def earlier_days(games: list[str]) -> list[tuple[date, str]]:
    """On a new site, this month's days before its first that need a deal, the latest first.

    A site is new on its first two days. Nobody played before its first, so these break no streak.
    """
    today = days.today()
    in_order_made = Daily.objects.filter(date__lte=today).order_by("pk")
    opened = in_order_made.values_list("date", flat=True).first()
    if opened is None or opened < today - timedelta(days=1):
        return []
    eve = opened - timedelta(days=1)
    before = Daily.objects.filter(date__lte=eve)
    if before.filter(runs__started_at__lt=days.ends_at(eve)).exists():
        return []
    taken = set(before.values_list("date", "game"))
    wanted = span(max(today.replace(day=1), opened - timedelta(days=DAYS_BEHIND)), eve)
    return [(day, game) for day in reversed(wanted) for game in games if (day, game) not in taken]


def gaps(game: str, first: date, last: date) -> list[date]:
    """The days without a deal in a span, leaving out those that have passed."""
    first = max(first, days.today())
    taken = Daily.objects.filter(game=game, date__range=(first, last))
    return sorted(set(span(first, last)) - set(taken.values_list("date", flat=True)))


def span(first: date, last: date) -> list[date]:
    return [first + timedelta(days=ahead) for ahead in range((last - first).days + 1)]


def end_of_month(day: date) -> date:
    return day.replace(day=monthrange(day.year, day.month)[1])


def candidates(game: str, day: date, any_grade: bool = True) -> QuerySet[ProvedDeal]:
    """The pool in the order that suits the day: the nearest grade first, then approved deals."""
    nearest = pool.of(game).alias(
        gap=Abs(F("grade") - grade_for(day)),
        unreviewed=ExpressionWrapper(Q(review=ProvedDeal.Review.NONE), BooleanField()),
    )
    return (nearest if any_grade else nearest.filter(gap=0)).order_by("gap", "unreviewed", "pk")


def assign(
    *,
    game: str,
    day: date,
    any_grade: bool = False,
    prepare: Callable[[ProvedDeal], None] | None = None,
) -> bool:
    """Gives the day a deal from the pool, unless it has one. Says whether it has one now.

    `prepare` gets the chosen deal before anyone can play it, and may take it out of the pool.
    """
    left = candidates(game, day, any_grade)
    if day < days.today():  # curators' deals are kept for days that rank
        left = left.filter(source=ProvedDeal.Source.SHUFFLE, review=ProvedDeal.Review.NONE)
    while not Daily.objects.filter(game=game, date=day).exists():
        deal = left.first()
        if deal is None:
            return False
        if prepare:
            prepare(deal)
            if not left.filter(pk=deal.pk).exists():
                continue
        try:
            create(game=game, day=day, deal_id=deal.pk)
        except IntegrityError:  # another process took the day or the deal
            left = left.exclude(pk=deal.pk)
    return True


def fill(*, game: str, first: date, last: date, any_grade: bool) -> list[date]:
    """Schedules the gaps of a span, and returns those that the pool could not fill."""
    left = gaps(game, first, last)
    # A first pass matches grades exactly. With too few deals it is skipped, so the earliest days
    # are the ones that get them.
    if not any_grade or pool.of(game).count() >= len(left):
        left = [day for day in left if not assign(game=game, day=day)]
    if any_grade:
        left = [day for day in left if not assign(game=game, day=day, any_grade=True)]
    return left


@transaction.atomic
def create(*, game: str, day: date, deal_id: int, is_pinned: bool = False) -> Daily:
    waiting = WaitingTitle.objects.filter(game=game, date=day)
    title = waiting.values_list("title", flat=True).first() or ""
    waiting.delete()
    hurry_medal_times(day, deal_id)
    return Daily.objects.create(
        game=game, date=day, deal_id=deal_id, title=title, is_pinned=is_pinned
    )


def hurry_medal_times(day: date, deal_id: int) -> None:
    """Asks for the times of a deal that is put on today. Other days wait for the next round."""
    if day == days.today() and not MedalTimes.objects.filter(deal=deal_id).exists():
        task = "games.tasks.reckon_medal_times"
        transaction.on_commit(partial(queue.send, task, deal_id, queue=queue.HINTS))


@transaction.atomic
def vacate(daily: Daily) -> None:
    """Removes the day's deal. Its title is kept for the next deal."""
    if daily.title:
        WaitingTitle.objects.update_or_create(
            game=daily.game, date=daily.date, defaults={"title": daily.title}
        )
    Daily.objects.filter(pk=daily.pk).delete()


def release(deal_id: int, *, refill: bool = True) -> Daily | None:
    """Takes the deal off its day, which gets another if there is one. Returns the day if it is
    frozen.

    Without `refill`, a future day is left as a gap, so that no other deal leaves the pool.
    """
    daily = Daily.objects.select_for_update().filter(deal_id=deal_id).first()
    if daily is None or daily.date < days.today() or daily.runs.exists():
        return daily
    needs_deal = refill or daily.date == days.today()
    if needs_deal and (other := candidates(daily.game, daily.date).first()):
        with suppress(IntegrityError), transaction.atomic():
            Daily.objects.filter(pk=daily.pk).update(deal=other, is_pinned=False)
            hurry_medal_times(daily.date, other.pk)
            return None
    vacate(daily)
    return None
