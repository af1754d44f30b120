"""Keeps the boards in step with the runs.

Every change locks its boards before it reads the runs. So if a win and a ban come at the same
moment, the later one sees the earlier.
"""

from django.db import connection, transaction
from django.db.models import F, QuerySet

from accounts import batches
from games.models import Run
from leaderboards.boards import ranks
from leaderboards.boards.changes import changing, lock
from leaderboards.models import Board, GuestWin, Result, StaleRun

RUNS_AT_ONCE = 200


def record(run: Run) -> None:
    """Puts a new win on its board, if it ranks."""
    assert run.daily_id is not None
    with changing({run.daily_id}) as change:
        change.enter([run.pk])


def sync(runs: QuerySet[Run]) -> None:
    """Makes the boards agree with these runs. Boards that are already right are not written."""
    if dailies := _dailies_of(runs):
        with changing(dailies) as change:
            ids = _ids_of(runs)
            change.remove_wrong(ids)
            change.enter(ids)


def sync_in_batches(runs: QuerySet[Run]) -> None:
    """Syncs the newest runs now. The others are marked stale, and synced after the commit."""
    runs = runs.filter(daily__isnull=False)
    newest = list(runs.order_by("-pk").values_list("pk", flat=True)[:RUNS_AT_ONCE])
    with transaction.atomic(savepoint=False):
        sync(Run.objects.filter(pk__in=newest))
        if len(newest) == RUNS_AT_ONCE:
            mark(StaleRun, runs.filter(pk__lt=newest[-1]))
            batches.repeat_after_commit(_sync_stale_runs, RUNS_AT_ONCE)


def catch_up() -> None:
    """Finishes what `sync_in_batches` began in a process that was stopped."""
    if StaleRun.objects.exists():
        batches.repeat(_sync_stale_runs, RUNS_AT_ONCE)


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
    # Ending a run locks the run and then its board. The same order here avoids a deadlock.
    list(runs.filter(status=Run.Status.PLAYING).select_for_update(of=["self"]).values("pk"))
    if dailies := _dailies_of(runs.filter(status=Run.Status.WON)):
        with changing(dailies) as change:
            change.remove(_ids_of(runs))


def rescore(daily_id: int) -> None:
    """Has a board's wins scored anew, for medal times that came after them."""
    with changing({daily_id}) as change:
        change.rescore(daily_id)


def rank_of(run_id: int) -> int | None:
    """For a player who hides, this is the place that the run would have."""
    place = ranks.places([run_id]).get(run_id)
    return place.rank if place else None


def key_at(daily_id: int, share_ahead: float) -> str | None:
    total = Board.objects.filter(pk=daily_id).values_list("everyone", flat=True).first() or 0
    rows = ranks.Listing(daily_id).rows(offset=int(total * share_ahead), limit=1)
    return rows[0].run if rows else None


def announce(results: QuerySet[Result]) -> None:
    """Raises the versions of these results' boards, so that their viewers get them again."""
    with transaction.atomic(savepoint=False):
        boards = Board.objects.filter(pk__in=results.values("board"))
        lock(boards)
        boards.update(version=F("version") + 1)


def _dailies_of(runs: QuerySet[Run]) -> set[int]:
    dailies = runs.order_by().values_list("daily_id", flat=True).distinct()
    return {daily for daily in dailies if daily is not None}


def _ids_of(runs: QuerySet[Run]) -> list[int]:
    return list(runs.order_by().values_list("pk", flat=True))
