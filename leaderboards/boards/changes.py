"""Writes and deletes `Result` rows, and updates the tallies and boards to match."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.db.models import Q, QuerySet
from django.db.models.expressions import RawSQL

from games.models import Run
from games.runs import ranking, verifying
from leaderboards.boards import buckets
from leaderboards.models import SORT_KEYS, Among, Board, Ordering, Result

SCORING_PLACES = 100

_visible = Q(player__is_hidden=False)
# Each column of `Result`, and where its run has it.
_SOURCES: dict[str, Any] = {
    "run_id": "pk",
    "board_id": "daily_id",
    "player_id": "player_id",
    "assisted": "assisted",
    "ms": "ms",
    "moves": "moves",
    "finished_at": "finished_at",
    "time_bucket": buckets.BY_TIME,
    "moves_bucket": buckets.BY_MOVES,
    "everyone": _visible,
    "signed_in": _visible & Q(player__is_guest=False, guestwin=None),
    "verified": _visible & verifying.VERIFIED,
    "has_tick": verifying.VERIFIED,
}
# Stands for the ids of the runs, which come as one JSON value.
_IDS = "the ids"
_EACH_ID = {
    "sqlite": "SELECT value FROM json_each(%s)",
    "postgresql": "SELECT jsonb_array_elements_text(%s)::bigint",
}
_AMONG = Among.values
_RETURNING = f"RETURNING player_id, board_id, time_bucket, moves_bucket, {', '.join(_AMONG)}"
_ADD_TO_TALLY = f"""
    INSERT INTO leaderboards_tally AS tally (board_id, ordering, bucket, {", ".join(_AMONG)})
    VALUES (%s, %s, %s{", %s" * len(_AMONG)})
    ON CONFLICT (board_id, ordering, bucket) DO UPDATE
    SET {", ".join(f"{among} = tally.{among} + excluded.{among}" for among in _AMONG)}
"""
_LEADERS = f"""
    SELECT player_id FROM leaderboards_result WHERE board_id = board.daily_id AND everyone
    ORDER BY {", ".join(SORT_KEYS[Ordering.TIME])} LIMIT {SCORING_PLACES}
"""
_JOINED_LEADERS = {
    "sqlite": f"(SELECT coalesce(group_concat(player_id, ' '), '') FROM ({_LEADERS}))",
    "postgresql": f"array_to_string(ARRAY({_LEADERS}), ' ')",
}
_UPDATE_BOARD = f"""
    UPDATE leaderboards_board AS board
    SET version = version + 1, {", ".join(f"{among} = {among} + %s" for among in _AMONG)},
        leaders = {{leaders}}
    WHERE daily_id = %s
"""
_NOTE_PLAYERS = """
    INSERT INTO leaderboards_stalescore (player_id, date)
    SELECT players.*, date FROM ({players}) AS players, games_daily WHERE games_daily.id = %s
"""

_Statement = tuple[str, tuple[Any, ...]]


def wanted(runs: QuerySet[Run]) -> QuerySet[Run, tuple[Any, ...]]:
    """The rows of `Result` that these runs should have."""
    return ranking.ranked(runs).order_by().values_list(*_SOURCES.values())


def stored(runs: QuerySet[Run]) -> QuerySet[Result, tuple[Any, ...]]:
    return Result.objects.filter(run__in=runs.values("pk")).values_list(*_SOURCES)


def lock(boards: QuerySet[Board]) -> set[int]:
    return set(boards.order_by("pk").select_for_update(no_key=True).values_list("pk", flat=True))


class _Statements(NamedTuple):
    enter: _Statement
    remove: _Statement
    remove_wrong: _Statement


@cache
def _statements(vendor: str) -> _Statements:
    """Made once, for any list of runs: making them takes far longer than running them."""
    runs = Run.objects.filter(pk__in=RawSQL(_EACH_ID[vendor], [_IDS]))

    def around(text: str, rows: QuerySet[Any, Any]) -> _Statement:
        query, values = rows.query.sql_with_params()
        return text.format(query), values

    insert = f"INSERT INTO leaderboards_result ({', '.join(_SOURCES)})"
    delete = "DELETE FROM leaderboards_result WHERE run_id IN (SELECT run_id FROM ({}) AS chosen)"
    return _Statements(
        enter=around(insert + " {} ON CONFLICT (run_id) DO NOTHING", wanted(runs)),
        remove=around(delete, stored(runs)),
        remove_wrong=around(delete, stored(runs).difference(wanted(runs))),
    )


class Change:
    """Writes results, then updates their tallies and boards, and notes whose scores are stale."""

    def __init__(self) -> None:
        # What to add to each count of `Among`, by tally and by board.
        self._tallies: dict[tuple[int, str, int], list[int]] = defaultdict(_no_counts)
        self._totals: dict[int, list[int]] = defaultdict(_no_counts)
        self._players: dict[int, set[int]] = defaultdict(set)

    def enter(self, run_ids: list[int]) -> None:
        self._write(_statements(connection.vendor).enter, run_ids, step=1)

    def remove(self, run_ids: list[int]) -> None:
        self._write(_statements(connection.vendor).remove, run_ids, step=-1)

    def remove_wrong(self, run_ids: list[int]) -> None:
        self._write(_statements(connection.vendor).remove_wrong, run_ids, step=-1)

    def rescore(self, board: int) -> None:
        self._players[board].update(
            Result.objects.filter(run__daily=board).values_list("player", flat=True)
        )

    def settle(self) -> None:
        tallies: list[tuple[int | str, ...]] = [
            (*key, *counts) for key, counts in self._tallies.items()
        ]
        with connection.cursor() as cursor:
            cursor.executemany(_ADD_TO_TALLY, tallies)
            cursor.executemany(
                _UPDATE_BOARD.format(leaders=_JOINED_LEADERS[connection.vendor]),
                [(*total, board) for board, total in self._totals.items()],
            )
            cursor.executemany(
                _NOTE_PLAYERS.format(players=_EACH_ID[connection.vendor]),
                [(json.dumps(sorted(ids)), board) for board, ids in self._players.items()],
            )

    def _write(self, statement: _Statement, run_ids: list[int], step: int) -> None:
        text, values = statement
        ids = json.dumps(run_ids)
        with connection.cursor() as cursor:
            cursor.execute(f"{text} {_RETURNING}", [ids if v == _IDS else v for v in values])
            written: Counter[tuple[int, ...]] = Counter()
            for row in cursor:
                self._players[row[1]].add(row[0])
                written[row[1:]] += 1
        for (board, by_time, by_moves, *flags), count in written.items():
            for counts in (
                self._totals[board],
                self._tallies[board, Ordering.TIME.value, by_time],
                self._tallies[board, Ordering.MOVES.value, by_moves],
            ):
                for at, is_listed in enumerate(flags):
                    counts[at] += step * count * is_listed


def _no_counts() -> list[int]:
    return [0] * len(_AMONG)


@contextmanager
def changing(dailies: set[int]) -> Iterator[Change]:
    with transaction.atomic(savepoint=False):
        boards = Board.objects.filter(pk__in=dailies)
        if missing := dailies - lock(boards):
            new = [Board(daily_id=daily) for daily in sorted(missing)]
            Board.objects.bulk_create(new, ignore_conflicts=True)
            lock(boards)
        change = Change()
        yield change
        change.settle()
