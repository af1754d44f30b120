"""Places on the public boards, at a cost that hardly grows with the board.

This is SQL because it compares whole rows, which lets both databases walk one index, and because
building these queries with the ORM would take longer than running them.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import OuterRef, Subquery

from leaderboards.models import SORT_KEYS, Among, Board, Ordering, Result


class Row(NamedTuple):
    name: str
    ms: int
    moves: int
    assisted: bool
    run: str
    verified: bool = False


class Leader(NamedTuple):
    name: str
    ms: int
    run: str
    total: int


class Own(NamedTuple):
    """A player's result. If it is not `is_listed`, `rank` is the place that it would have."""

    rank: int
    is_listed: bool
    is_hidden: bool
    row: Row
    sort_key: tuple[Any, ...]


@dataclass(frozen=True, slots=True)
class Place:
    """On the board of everyone. A hidden run is placed as if it alone were added to that board."""

    rank: int
    total: int
    is_hidden: bool

    @property
    def percentile(self) -> int:
        """The share of the other winners that it beat, rounded down. A lone winner has 100."""
        return 100 * (self.total - self.rank) // (self.total - 1) if self.total > 1 else 100


# PostgreSQL takes longer to plan these two as joins than to run them.
_ROW = """
    (SELECT name FROM accounts_player WHERE id = own.player_id), own.ms, own.moves, own.assisted,
    (SELECT key FROM games_run WHERE id = own.run_id), own.has_tick
"""
_RANK = """
    1 + (
        SELECT coalesce(sum({among}), 0) FROM leaderboards_tally
        WHERE board_id = own.board_id AND ordering = '{order}' AND bucket < own.{bucket}
    ) + (
        SELECT count(*) FROM leaderboards_result
        WHERE board_id = own.board_id AND {among} AND {bucket} = own.{bucket}
        AND ({in_bucket}) < ({own_in_bucket})
    )
"""
_OWN = f"""
    SELECT {_RANK}, own.{{among}}, NOT own.everyone, {_ROW}, {{own_key}}
    FROM leaderboards_result AS own
    WHERE own.board_id = %s AND own.player_id = %s
    ORDER BY own.{{among}} DESC, {{own_key}} LIMIT 1
"""
_PLACES = f"""
    SELECT own.run_id, {_RANK}, board.everyone, NOT own.everyone
    FROM leaderboards_result AS own
    JOIN leaderboards_board AS board ON board.daily_id = own.board_id
    WHERE own.run_id IN ({{runs}})
"""
# The outer query keeps names from being looked up for the results that are skipped.
_SLICE = f"""
    SELECT {_ROW} FROM (
        SELECT * FROM leaderboards_result WHERE board_id = %s AND {{among}} AND {{condition}}
        ORDER BY {{direction}} LIMIT %s OFFSET %s
    ) AS own ORDER BY {{own_key}}
"""
_BUCKET_AT = """
    SELECT bucket, passed - {among} FROM (
        SELECT bucket, {among}, sum({among}) OVER (ORDER BY bucket) AS passed
        FROM leaderboards_tally WHERE board_id = %s AND ordering = '{order}'
    ) AS running WHERE passed > %s ORDER BY bucket LIMIT 1
"""
# Up to here, stepping over results is cheaper than adding up the tallies.
_NEAR_THE_TOP = 1000


@dataclass(frozen=True, slots=True)
class Listing:
    """One public board in one order."""

    board_id: int
    order: Ordering = Ordering.TIME
    among: Among = Among.EVERYONE

    def rows(self, offset: int, limit: int) -> list[Row]:
        bucket = passed = 0
        if offset > _NEAR_THE_TOP:
            found = _ask(_BUCKET_AT, self.order, self.among, [self.board_id, offset])
            if not found:
                return []
            [(bucket, passed)] = found
        return self._slice(f"{self._key[0]} >= %s", [bucket], limit, offset - passed)

    def own(self, player_id: int) -> Own | None:
        """The better one, if a merge has left the player with two."""
        found = _ask(_OWN, self.order, self.among, [self.board_id, player_id])
        if not found:
            return None
        rank, is_listed, is_hidden, *rest = found[0]
        width = len(Row._fields)
        return Own(rank, bool(is_listed), bool(is_hidden), Row(*rest[:width]), tuple(rest[width:]))

    def before(self, own: Own, limit: int) -> list[Row]:
        return self._slice(self._compared("<"), own.sort_key, limit, sense="DESC")

    def after(self, own: Own, limit: int) -> list[Row]:
        return self._slice(self._compared(">"), own.sort_key, limit)

    @property
    def _key(self) -> tuple[str, ...]:
        return SORT_KEYS[self.order]

    def _compared(self, sign: str) -> str:
        return f"({', '.join(self._key)}) {sign} ({_blanks(len(self._key))})"

    def _slice(
        self, condition: str, bounds: Iterable[Any], limit: int, offset: int = 0, sense: str = "ASC"
    ) -> list[Row]:
        direction = ", ".join(f"{column} {sense}" for column in self._key)
        values = [self.board_id, *bounds, limit, offset]
        rows = _ask(
            _SLICE, self.order, self.among, values, condition=condition, direction=direction
        )
        return [Row(*row) for row in rows]


def places(run_ids: Iterable[int]) -> dict[int, Place]:
    """The places of those of the runs that are ranked, in one query."""
    ids = list(run_ids)
    if not ids:
        return {}
    rows = _ask(_PLACES, Ordering.TIME, Among.EVERYONE, ids, runs=_blanks(len(ids)))
    return {run: Place(rank, total + hides, bool(hides)) for run, rank, total, hides in rows}


def winners(day: date, among: Among = Among.EVERYONE) -> dict[str, int]:
    """How many are on each of the day's boards, by variant."""
    return dict(Board.objects.filter(daily__date=day).values_list("daily__game", among.value))


def leaders(daily_ids: Iterable[int]) -> dict[int, Leader]:
    """Who is first on each of these dailies' boards that has anyone, in one query."""
    in_order = Result.objects.filter(board=OuterRef("pk"), everyone=True)
    first = Subquery(in_order.order_by(*SORT_KEYS[Ordering.TIME]).values("pk")[:1])
    firsts = Board.objects.filter(pk__in=list(daily_ids)).values_list(first)
    rows = Result.objects.filter(pk__in=firsts).values_list(
        "board", "player__name", "ms", "run__key", "board__everyone"
    )
    return {daily: Leader._make(row) for daily, *row in rows}


def _blanks(count: int) -> str:
    return ", ".join(["%s"] * count)


def _ask(
    query: str, order: Ordering, among: Among, values: list[Any], **parts: str
) -> list[tuple[Any, ...]]:
    bucket, *in_bucket = SORT_KEYS[order]
    own_key = [f"own.{column}" for column in SORT_KEYS[order]]
    text = query.format(
        order=Ordering(order).value,
        among=Among(among).value,
        bucket=bucket,
        in_bucket=", ".join(in_bucket),
        own_in_bucket=", ".join(own_key[1:]),
        own_key=", ".join(own_key),
        **parts,
    )
    with connection.cursor() as cursor:
        cursor.execute(text, values)
        return list(cursor.fetchall())
