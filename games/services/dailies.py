"""Which deal belongs to which day."""

from datetime import date, timedelta

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Abs
from django.utils.translation import gettext as _

from games.engine import get_variant
from games.models import Daily, ProvedDeal
from games.services import days

DAYS_AHEAD = 30
_GRADE_BY_WEEKDAY = (1, 2, 2, 3, 4, 4, 5)


class NoDailyError(LookupError):
    """The message says why there is none to play."""


def published(game: str, day: date) -> Daily:
    """The daily of today or an earlier day. Future days stay secret."""
    if game not in settings.GAMES:
        raise NoDailyError(f"This site has no game called {game[:32]!r}.")
    if day > days.today():
        raise NoDailyError(_("That day has not begun."))
    daily = Daily.objects.select_related("deal").filter(game=game, date=day).first()
    if daily is None:
        is_today = day == days.today()
        raise NoDailyError(
            _("The deal is being prepared.") if is_today else _("That day had no deal.")
        )
    return daily


def of_day(day: date) -> dict[str, Daily]:
    found = Daily.objects.select_related("deal").filter(date=day, game__in=settings.GAMES)
    return {daily.game: daily for daily in found}


def grade_for(day: date) -> int:
    """Easy on Monday, hard on Sunday."""
    return _GRADE_BY_WEEKDAY[day.weekday()]


def open_days(games: list[str]) -> list[tuple[date, str]]:
    """The days that still need a deal, the most urgent first."""
    today = days.today()
    taken = set(Daily.objects.filter(date__gte=today).values_list("date", "game"))
    coming = (today + timedelta(days=ahead) for ahead in range(DAYS_AHEAD + 1))
    return [(day, game) for day in coming for game in games if (day, game) not in taken]


def pool(game: str) -> QuerySet[ProvedDeal]:
    """The deals that could still become a daily."""
    unused = ProvedDeal.objects.filter(is_public=False, is_raced=False, daily=None)
    current = unused.filter(game=game, rules_version=get_variant(game).version)
    return current.exclude(review=ProvedDeal.Review.REJECTED)


def schedule(*, game: str, day: date, any_grade: bool = False) -> bool:
    """Gives the day a deal from the pool, unless it has one. Says whether it has one now."""
    nearest = pool(game).annotate(gap=Abs(F("grade") - grade_for(day))).order_by("gap", "pk")
    while not Daily.objects.filter(game=game, date=day).exists():
        deal = (nearest if any_grade else nearest.filter(gap=0)).first()
        if deal is None:
            return False
        try:
            with transaction.atomic():
                Daily.objects.create(game=game, date=day, deal=deal)
        except IntegrityError:
            continue  # another worker took the day or the deal
    return True
