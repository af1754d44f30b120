"""The deals that races take: from the dailies' pool or, with a bot, from the duels' stock."""

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games.dailies import pool
from games.duels import stock
from games.models import Deal, ProvedDeal, Sighting
from games.models.deal import count_by_game
from games.models.race import Room
from games.models.stock import BotRun

# Races leave this many in the pool, so that a day can always be given another deal.
KEPT_FOR_DAILIES = 3
STOCK = 10


def fresh(game: str) -> QuerySet[ProvedDeal]:
    """The pool's deals that nobody has seen, and that no curator has plans for."""
    return _untouched(pool.of(game))


def _untouched(deals: QuerySet[ProvedDeal]) -> QuerySet[ProvedDeal]:
    unplanned = deals.filter(
        source=Deal.Source.SHUFFLE, review=Deal.Review.NONE, times_served=0, orders=None
    )
    return unplanned.exclude(Exists(Sighting.objects.filter(deal=OuterRef("pk"))))


def needs_deals(game: str) -> bool:
    return bool(short_of_deals([game]))


def short_of_deals(games: list[str]) -> list[str]:
    """The variants in whose pool too few deals are fit for a race."""
    counts = count_by_game(_untouched(pool.unused()), games)
    return [game for game in games if counts[game] < STOCK]


def awaited(games: list[str]) -> list[str]:
    """The variants that have an occupied room, but no deal to start a race with."""
    in_use = Room.objects.filter(game__in=games, seats__present_until__gt=timezone.now())
    wanted = in_use.order_by("game").values_list("game", flat=True).distinct()
    return [game for game in wanted if not (_can_spare(game) and fresh(game).exists())]


def _can_spare(game: str) -> bool:
    return pool.of(game).count() > KEPT_FOR_DAILIES


def claim(game: str) -> ProvedDeal | None:
    """Takes a fresh deal out of the pool for a race, if one can be spared. Needs a transaction."""
    for pk in fresh(game).order_by("pk").values_list("pk", flat=True)[:STOCK]:
        deal = ProvedDeal.objects.select_for_update(skip_locked=True).filter(pk=pk).first()
        if not _can_spare(game):
            break
        # Checked again under the lock, as a day or another room may just have taken it.
        if deal and fresh(game).filter(pk=pk).exists():
            ProvedDeal.objects.filter(pk=pk).update(is_raced=True)
            return deal
    return None


def claim_with_bot(game: str, strength: int) -> BotRun | None:
    """Takes a fresh deal that the bots have played, and gives one's run. Needs a transaction."""
    taken = stock.take(game, 1)
    stock.retire(*taken)
    return BotRun.objects.filter(deal__in=taken, strength=strength).first()
