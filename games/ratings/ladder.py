"""A variant's ladder: the established players who have duelled lately, the highest first."""

from datetime import timedelta
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from games.models.rating import DUELS_TO_ESTABLISH, Rating

ACTIVE_FOR = timedelta(days=30)


class Entry(NamedTuple):
    rank: int
    name: str
    rating: int
    duels: int


class Ladder(NamedTuple):
    total: int
    entries: list[Entry]
    # The viewer's place. A hidden player is told theirs, but is not among the entries.
    me: Entry | None


def read(game: str, viewer: Player | None, *, offset: int = 0, limit: int = 50) -> Ladder:
    active = _active().filter(game=game).select_related("player")
    listed = active.filter(player__is_hidden=False)
    entries: list[Entry] = []
    for place, rating in enumerate(listed.order_by("-mu", "pk")[offset : offset + limit], offset):
        if not entries:
            rank = _rank(listed, rating)
        elif rating.value != entries[-1].rating:
            rank = place + 1
        entries.append(_entry(rank, rating))
    own = active.filter(player=viewer).first() if viewer else None
    return Ladder(listed.count(), entries, _entry(_rank(listed, own), own) if own else None)


def games_with_players() -> set[str]:
    listed = _active().filter(player__is_hidden=False)
    return set(listed.values_list("game", flat=True).distinct())


def _active() -> QuerySet[Rating]:
    return Rating.objects.filter(
        duels__gte=DUELS_TO_ESTABLISH,
        last_duel_at__gt=timezone.now() - ACTIVE_FOR,
        player__is_banned=False,
    )


def _rank(listed: QuerySet[Rating], rating: Rating) -> int:
    """Ratings that are shown as the same number share a rank."""
    return 1 + listed.filter(mu__gt=rating.value + 0.5).count()


def _entry(rank: int, rating: Rating) -> Entry:
    return Entry(rank, rating.player.name, rating.value, rating.duels)
