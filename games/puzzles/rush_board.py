"""A variant's board of best rushes. Equal scores share a rank, and the earlier is listed first."""

from typing import NamedTuple

from accounts.models import Player
from games.models.puzzle import PuzzleRecord

LISTED = 50


class Entry(NamedTuple):
    rank: int
    name: str
    score: int


class Board(NamedTuple):
    total: int
    entries: list[Entry]
    # The viewer's place. A hidden player is told theirs, but is not among the entries.
    me: Entry | None


def read(game: str, viewer: Player | None) -> Board:
    scored = PuzzleRecord.objects.filter(game=game, best_rush__gt=0, player__is_banned=False)
    listed = scored.filter(player__is_hidden=False)
    top = listed.order_by("-best_rush", "best_rush_at").values_list("player__name", "best_rush")
    ranks: dict[int, int] = {}
    entries = [
        Entry(ranks.setdefault(score, place), name, score)
        for place, (name, score) in enumerate(top[:LISTED], start=1)
    ]
    own = scored.filter(player=viewer).first() if viewer else None
    total, ahead = _count_listed(game, own.best_rush if own else 0)
    return Board(
        total, entries, Entry(ahead + 1, viewer.name, own.best_rush) if viewer and own else None
    )


def _count_listed(game: str, score: int) -> tuple[int, int]:
    """How many are listed, and how many of them have more than that score."""
    scored = PuzzleRecord.objects.filter(game=game, best_rush__gt=0)
    hidden, banned = (Player.objects.filter(**{mark: True}) for mark in ("is_hidden", "is_banned"))
    # Taking off the few who are not listed is far quicker than looking up every player.
    unlisted = scored.filter(player__in=hidden.values("pk").union(banned.values("pk")))
    left_out = list(unlisted.values_list("best_rush", flat=True))
    above = scored.filter(best_rush__gt=score).count() if score else 0
    return scored.count() - len(left_out), max(0, above - sum(best > score for best in left_out))
