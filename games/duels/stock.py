"""The deals that wait for duels. They are made for it, so duels never draw on the dailies' pool."""

from collections import Counter
from collections.abc import Collection
from datetime import timedelta

from django.db.models import Count, F, QuerySet
from django.utils import timezone

from games.engine import get_variant
from games.models import Deal, Duel, Run
from games.models.deal import count_by_game, current_rules
from games.models.stock import StockedDeal

# Fresh deals kept for each variant. A busy one also keeps as many as the last hour used.
SIZE = 120
_MOST = 2000
MOST_TIMES_DEALT = 8
_BUSY_FOR = timedelta(hours=1)


def of(game: str) -> QuerySet[StockedDeal]:
    return _usable().filter(game=game, deal__rules_digest=get_variant(game).digest)


def _usable() -> QuerySet[StockedDeal]:
    return StockedDeal.objects.exclude(deal__review=Deal.Review.REJECTED)


def fresh(game: str) -> QuerySet[StockedDeal]:
    return of(game).filter(times_dealt=0)


def most_needed(games: Collection[str], size: int | None = None) -> str | None:
    """Of the variants with fewer fresh deals than `size` or than they need, the one to stock first.

    That is the emptiest, after taking off what the last hour used. An empty one comes before all.
    """
    recent = Duel.objects.filter(starts_at__gt=timezone.now() - _BUSY_FOR)
    used = Counter(dict(recent.values_list("deal__game").annotate(Count("pk"))))
    counts = count_by_game(_usable().filter(current_rules("deal__"), times_dealt=0), games)
    short = [game for game in games if counts[game] < min(size or _MOST, SIZE + used[game])]
    return min(short, key=lambda game: (counts[game] > 0, counts[game] - used[game]), default=None)


def take(game: str, count: int) -> list[int]:
    """Locks up to `count` fresh deals, and gives their ids. Needs a transaction."""
    unlocked = fresh(game).select_for_update(skip_locked=True, of=["self"])
    return list(unlocked.order_by("pk").values_list("pk", flat=True)[:count])


def note_dealt(deal_ids: Collection[int], players: int) -> None:
    """Counts that each deal has gone to so many more players."""
    dealt = StockedDeal.objects.filter(pk__in=deal_ids)
    dealt.update(times_dealt=F("times_dealt") + players)
    dealt.filter(times_dealt__gte=MOST_TIMES_DEALT).delete()


def retire(*deal_ids: int) -> None:
    StockedDeal.objects.filter(pk__in=deal_ids).delete()


def being_played() -> QuerySet[Run]:
    return Run.objects.filter(duel__in=Duel.objects.filter(closed_at=None), status="playing")


def secret_deals() -> QuerySet[Deal]:
    """The deals whose cards staff must not see: those in stock, and those being played."""
    stocked = StockedDeal.objects.values("pk")
    return Deal.objects.filter(pk__in=stocked.union(being_played().values("duel__deal")))
