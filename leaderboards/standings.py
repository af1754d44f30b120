"""Reads a board: its top, and the viewer's own place in it."""

from datetime import date

from django.db.models import QuerySet
from ninja import Field, Schema

from accounts.models import Player
from leaderboards import results
from leaderboards.models import RANK_ORDER, Result

NEIGHBOURS = 2


class Entry(Schema):
    rank: int
    name: str
    ms: int
    moves: int
    assisted: bool
    run: str


class Standings(Schema):
    total: int
    entries: list[Entry]
    me: Entry | None = None
    around: list[Entry] = Field(
        default=[], description="The viewer's entry, with two on either side."
    )


def standings(*, game: str, day: date, limit: int, viewer: Player | None = None) -> Standings:
    board = Result.objects.filter(board__daily__game=game, board__daily__date=day)
    top = _entries(board.order_by(*RANK_ORDER), limit, first_rank=1)
    total = board.count() if len(top) == limit else len(top)
    own = board.filter(player=viewer) if viewer else board.none()
    if (result := own.first()) is None:
        return Standings(total=total, entries=top)
    rank = results.ahead_of(result).count() + 1
    [me] = _entries(own, 1, first_rank=rank)
    above = _entries(results.ahead_of(result), NEIGHBOURS, first_rank=rank - 1, step=-1)
    below = _entries(results.behind(result), NEIGHBOURS, first_rank=rank + 1)
    return Standings(total=total, entries=top, me=me, around=[*reversed(above), me, *below])


def _entries(ordered: QuerySet[Result], limit: int, first_rank: int, step: int = 1) -> list[Entry]:
    rows = ordered.values_list("player__name", "ms", "moves", "assisted", "run__key")[:limit]
    return [
        Entry(rank=first_rank + step * n, name=name, ms=ms, moves=moves, assisted=assisted, run=run)
        for n, (name, ms, moves, assisted, run) in enumerate(rows)
    ]
