"""Keeps the boards in step with the runs.

Every change first locks its boards and then reads the runs, so of a win and a ban at one moment
the later sees the earlier. The tallies follow the rows that the database says it wrote.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction
from django.db.models import F, Q, QuerySet

from accounts import batches
from games.models import Run
from games.services import ranking
from leaderboards import buckets, ranks
from leaderboards.models import SORT_KEYS, Board, GuestWin, Order, Result, StaleRun

SCORING_PLACES = 100
_RUNS_AT_ONCE = 100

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
}
_RETURNING = "RETURNING board_id, time_bucket, moves_bucket, everyone, signed_in"
_ADD_TO_TALLY = """
    INSERT INTO leaderboards_tally AS tally (board_id, ordering, bucket, everyone, signed_in)
    VALUES (%s, %s, %s, %s, %s)
    ON CONFLICT (board_id, ordering, bucket) DO UPDATE
    SET everyone = tally.everyone + excluded.everyone,
        signed_in = tally.signed_in + excluded.signed_in
"""
_LEADERS = f"""
    SELECT player_id FROM leaderboards_result WHERE board_id = board.daily_id AND everyone
    ORDER BY {", ".join(SORT_KEYS[Order.TIME])} LIMIT {SCORING_PLACES}
"""
_JOINED_LEADERS = {
    "sqlite": f"(SELECT coalesce(group_concat(player_id, ' '), '') FROM ({_LEADERS}))",
    "postgresql": f"array_to_string(ARRAY({_LEADERS}), ' ')",
}
_UPDATE_BOARD = """
    UPDATE leaderboards_board AS board
    SET version = version + 1, everyone = everyone + %s, signed_in = signed_in + %s,
        leaders = {leaders}
    WHERE daily_id = %s
"""


def record(run: Run) -> None:
    """Does nothing if the run does not rank."""
    assert run.daily_id is not None
    with _changing({run.daily_id}) as change:
        change.enter(Run.objects.filter(pk=run.pk))


def sync(runs: QuerySet[Run]) -> None:
    """Works on all the runs at once, and leaves alone the boards that are already right."""
    if dailies := _dailies_of(runs):
        with _changing(dailies) as change:
            change.remove(stored(runs).difference(wanted(runs)))
            change.enter(runs)


def sync_in_batches(runs: QuerySet[Run]) -> None:
    """As `sync` for the newest few. The others are noted, and follow after the commit."""
    runs = runs.filter(daily__isnull=False)
    newest = list(runs.order_by("-pk").values_list("pk", flat=True)[:_RUNS_AT_ONCE])
    with transaction.atomic(savepoint=False):
        sync(Run.objects.filter(pk__in=newest))
        if len(newest) == _RUNS_AT_ONCE:
            mark(StaleRun, runs.filter(pk__lt=newest[-1]))
            batches.repeat_after_commit(_sync_stale_runs, _RUNS_AT_ONCE)


def catch_up() -> None:
    """Ends what `sync_in_batches` began in a process that was stopped."""
    if StaleRun.objects.exists():
        batches.repeat(_sync_stale_runs, _RUNS_AT_ONCE)


@transaction.atomic
def _sync_stale_runs(most: int) -> bool:
    notes = dict(StaleRun.objects.order_by("-pk").values_list("pk", "run_id")[:most])
    sync(Run.objects.filter(pk__in=notes.values()))
    StaleRun.objects.filter(pk__in=notes).delete()
    return len(notes) == most


def mark(table: type[GuestWin | StaleRun], runs: QuerySet[Run]) -> None:
    """Gives each run a row in the table, without reading the runs into Python."""
    rows, values = runs.order_by("pk").values("pk").query.sql_with_params()
    with connection.cursor() as cursor:
        insert = f"INSERT INTO {table._meta.db_table} (run_id) {rows} ON CONFLICT DO NOTHING"
        cursor.execute(insert, values)


def withdraw(runs: QuerySet[Run]) -> None:
    """Takes off the boards runs that are about to be deleted."""
    # A win holds its run and then asks for its board, so this takes them in the same order.
    list(runs.filter(status=Run.Status.PLAYING).select_for_update(of=["self"]).values("pk"))
    if dailies := _dailies_of(runs):
        with _changing(dailies) as change:
            change.remove(stored(runs))


def rank_of(run_id: int) -> int | None:
    """For a player who hides, this is the place that the run would have."""
    place = ranks.places([run_id]).get(run_id)
    return place.rank if place else None


def key_at(daily_id: int, share_ahead: float) -> str | None:
    total = Board.objects.filter(pk=daily_id).values_list("everyone", flat=True).first() or 0
    rows = ranks.Listing(daily_id).rows(offset=int(total * share_ahead), limit=1)
    return rows[0].run if rows else None


def announce(results: QuerySet[Result]) -> None:
    """Has the boards of these results sent to their watchers again."""
    with transaction.atomic(savepoint=False):
        boards = Board.objects.filter(pk__in=results.values("board"))
        _lock(boards)
        boards.update(version=F("version") + 1)


def wanted(runs: QuerySet[Run]) -> QuerySet[Run, tuple[Any, ...]]:
    """The rows of `Result` that these runs should have."""
    return ranking.ranked(runs).order_by().values_list(*_SOURCES.values())


def stored(runs: QuerySet[Run]) -> QuerySet[Result, tuple[Any, ...]]:
    return Result.objects.filter(run__in=runs.values("pk")).values_list(*_SOURCES)


def _dailies_of(runs: QuerySet[Run]) -> set[int]:
    dailies = runs.order_by().values_list("daily_id", flat=True).distinct()
    return {daily for daily in dailies if daily is not None}


def _lock(boards: QuerySet[Board]) -> set[int]:
    return set(boards.order_by("pk").select_for_update(no_key=True).values_list("pk", flat=True))


class _Change:
    """Writes results, and then what that does to their tallies and boards."""

    def __init__(self) -> None:
        self._boards: set[int] = set()
        self._everyone: Counter[tuple[int, str, int]] = Counter()
        self._signed_in: Counter[tuple[int, str, int]] = Counter()

    def enter(self, runs: QuerySet[Run]) -> None:
        rows, values = wanted(runs).query.sql_with_params()
        insert = f"INSERT INTO leaderboards_result ({', '.join(_SOURCES)}) {rows}"
        self._write(f"{insert} ON CONFLICT (run_id) DO NOTHING", values, step=1)

    def remove(self, results: QuerySet[Result, tuple[Any, ...]]) -> None:
        rows, values = results.query.sql_with_params()
        chosen = f"SELECT run_id FROM ({rows}) AS chosen"
        self._write(f"DELETE FROM leaderboards_result WHERE run_id IN ({chosen})", values, step=-1)

    def settle(self) -> None:
        tallies = []
        totals = {board: [0, 0] for board in self._boards}
        for key, everyone in self._everyone.items():
            tallies.append((*key, everyone, self._signed_in[key]))
            board, order, _ = key
            if order == Order.TIME:
                totals[board][0] += everyone
                totals[board][1] += self._signed_in[key]
        with connection.cursor() as cursor:
            cursor.executemany(_ADD_TO_TALLY, tallies)
            cursor.executemany(
                _UPDATE_BOARD.format(leaders=_JOINED_LEADERS[connection.vendor]),
                [(*total, board) for board, total in totals.items()],
            )

    def _write(self, statement: str, values: tuple[Any, ...], step: int) -> None:
        with connection.cursor() as cursor:
            cursor.execute(f"{statement} {_RETURNING}", values)
            written = Counter(cursor)
        for (board, by_time, by_moves, everyone, signed_in), count in written.items():
            self._boards.add(board)
            for key in (board, Order.TIME.value, by_time), (board, Order.MOVES.value, by_moves):
                self._everyone[key] += step * count * everyone
                self._signed_in[key] += step * count * signed_in


@contextmanager
def _changing(dailies: set[int]) -> Iterator[_Change]:
    with transaction.atomic(savepoint=False):
        boards = Board.objects.filter(pk__in=dailies)
        if missing := dailies - _lock(boards):
            new = [Board(daily_id=daily) for daily in sorted(missing)]
            Board.objects.bulk_create(new, ignore_conflicts=True)
            _lock(boards)
        change = _Change()
        yield change
        change.settle()
