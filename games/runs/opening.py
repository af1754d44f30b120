"""Finds the runs that sockets ask for, and starts their clocks, many at a time."""

from typing import NamedTuple

from django.db.models import prefetch_related_objects
from django.utils import timezone

from games.common.groups import Grouped
from games.models import Run
from games.models.deal import LOST_RULES
from games.runs import contest, store


class Wish(NamedTuple):
    key: str
    player_id: int
    # Whether a run that has not begun is refused if it could not be ranked.
    needs_rank: bool


def _open_all(wishes: list[Wish]) -> list[Run | None]:
    runs = {run.key: run for run in store.runs().filter(key__in=[wish.key for wish in wishes])}
    for kind in {run.kind for run in runs.values()} - {"daily"}:
        prefetch_related_objects(list(runs.values()), f"{kind}__deal")
    found = [run if _may_open(run := runs.get(wish.key), wish) else None for wish in wishes]
    opened = [run for run in found if run]
    now = timezone.now()
    is_over = {
        row: contest.of(row).enforce_deadline(now) for row in {run.contest for run in opened}
    }
    for run in opened:
        if is_over[run.contest]:
            run.refresh_from_db()
            _ = run.deal  # read here, as the event loop may make no query
    if opened:
        store.start(*opened)
    return found


def _may_open(run: Run | None, wish: Wish) -> bool:
    if run is None or run.player_id != wish.player_id or run.deal.rules_digest == LOST_RULES:
        return False
    entered = contest.of(run.contest)
    is_checked = wish.needs_rank and run.started_at is None and entered.has_board
    return not (is_checked and entered.obstacle(None))


own_runs = Grouped(_open_all)
