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
    me = None
    if viewer and (own := scored.filter(player=viewer).first()):
        ahead = listed.filter(best_rush__gt=own.best_rush).count()
        me = Entry(ahead + 1, viewer.name, own.best_rush)
    return Board(listed.count(), entries, me)
