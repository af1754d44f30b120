"""Gathers the figures of the site's health, and lists the troubles that they show."""

import shutil
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import TYPE_CHECKING, NamedTuple

from django.conf import settings
from django.db.models import Count
from django.template.defaultfilters import pluralize
from django.utils import timezone

from games.common import days
from games.dailies import pool
from games.engine import variants
from games.health import backups
from games.models import Daily, Run
from games.models.calibration import Calibration
from games.models.deal import count_by_game, current_rules
from games.models.health import BackupState, FailedTask, Heartbeat
from games.models.stock import StockedDeal

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

LOW_RESERVE_DAYS = 7
LOW_DISK_BYTES = 100 * 10**6
SILENT_AFTER = timedelta(minutes=5)
FAILURES_COUNT_FOR = timedelta(days=1)
_LIVE_FOR = timedelta(hours=1)

_WITHOUT: dict[str, str] = {
    Heartbeat.Process.WORKER: "no new deals are made",
    Heartbeat.Process.HINTS: "hints are guesses",
    Heartbeat.Process.BEAT: "the worker is not asked for new deals",
}


class Reserve(NamedTuple):
    game: str
    name: str
    # The days after today that would get a deal with no worker: the calendar, and the pool for
    # its gaps.
    days: int
    scheduled: int
    pool: int

    @property
    def is_low(self) -> bool:
        return self.days < LOW_RESERVE_DAYS


class Process(NamedTuple):
    process: str
    name: str
    seen_at: datetime | None
    is_silent: bool


@dataclass(frozen=True)
class Queue:
    """Something that waits for staff, and the admin page where they deal with it."""

    title: str
    count: Callable[[], int]
    url: "StrOrPromise"
    permission: str


class Figures(NamedTuple):
    reserves: list[Reserve]
    processes: list[Process]
    failed_tasks: int
    live_runs: int
    queues: dict[str, int]
    free_disk_bytes: int | None = None
    backup: BackupState | None = None


class Trouble(NamedTuple):
    key: str
    text: str
    # True if a working site fixes it without help, as a new site fills its empty reserve.
    is_mending: bool = False

    @property
    def headline(self) -> str:
        return self.text.partition(", so ")[0].rstrip(".")


queues: list[Queue] = []


def add_queue(queue: Queue) -> None:
    queues.append(queue)


def figures() -> Figures:
    now = timezone.now()
    playing = Run.objects.filter(finished_at=None, started_at__gte=now - _LIVE_FOR)
    return Figures(
        reserves=reserves(),
        processes=processes(),
        failed_tasks=FailedTask.objects.filter(failed_at__gte=now - FAILURES_COUNT_FOR).count(),
        live_runs=playing.exclude(daily__date__lt=days.today() - timedelta(days=1)).count(),
        queues={queue.title: queue.count() for queue in queues},
        free_disk_bytes=free_disk_bytes(),
        backup=backups.state(),
    )


def free_disk_bytes() -> int:
    """The free space on the data folder's disk."""
    return shutil.disk_usage(settings.DATA_DIR).free


def reserves() -> list[Reserve]:
    today = days.today()
    pools = count_by_game(pool.unused(), settings.GAMES)
    taken: defaultdict[str, set[date]] = defaultdict(set)
    for game, day in Daily.objects.filter(date__gte=today).values_list("game", "date"):
        taken[game].add(day)
    return [
        Reserve(
            game=game,
            name=variant.name,
            days=_days_covered(today, taken[game], pools[game]),
            scheduled=len(taken[game] - {today}),
            pool=pools[game],
        )
        for game, variant in variants().items()
        if game in settings.GAMES
    ]


def duel_deals() -> Counter[str]:
    """How many fresh deals each variant has for duels."""
    fresh = StockedDeal.objects.filter(current_rules("deal__"), times_dealt=0)
    return Counter(dict(fresh.values_list("game").annotate(Count("pk"))))


def calibrating() -> dict[str, Calibration]:
    """By slug, the variants whose grades are still being worked out."""
    games = {variant.digest: game for game, variant in variants().items()}
    found = Calibration.objects.filter(pk__in=games)
    return {games[each.pk]: each for each in found if not each.is_done}


def processes() -> list[Process]:
    seen = dict(Heartbeat.objects.values_list("process", "seen_at"))
    lately = timezone.now() - SILENT_AFTER
    return [
        Process(process, str(name), seen.get(process), seen.get(process, lately) <= lately)
        for process, name in Heartbeat.Process.choices
    ]


def is_supply_running() -> bool:
    return not any(
        each.is_silent and each.process != Heartbeat.Process.HINTS for each in processes()
    )


def troubles(figures: Figures) -> list[Trouble]:
    silent = [each for each in figures.processes if each.is_silent]
    is_mending = all(each.process == Heartbeat.Process.HINTS for each in silent)
    found = [Trouble(f"silent:{each.process}", _silence(each)) for each in silent]
    if (free := figures.free_disk_bytes) is not None and free < LOW_DISK_BYTES:
        text = f"The data folder’s disk has {free // 10**6} MB left, so writing will soon fail."
        found.insert(0, Trouble("disk", text))
    if figures.backup:
        found += _backup_troubles(figures.backup, is_mending)
    return found + [
        Trouble(
            f"reserve:{reserve.game}",
            f"{reserve.name} has {reserve.days} day{pluralize(reserve.days)} of reserve.",
            is_mending,
        )
        for reserve in figures.reserves
        if reserve.is_low
    ]


def in_brief(troubles: list[Trouble]) -> list[Trouble]:
    """Sums up many low reserves in one line, for a page or a mail that lists them anyway."""
    low = [trouble for trouble in troubles if trouble.key.startswith("reserve:")]
    if len(low) <= 2:
        return troubles
    text = f"{len(low)} variants have under {LOW_RESERVE_DAYS} days of reserve."
    return [trouble for trouble in troubles if trouble not in low] + [Trouble("reserves", text)]


def _backup_troubles(state: BackupState, is_mending: bool) -> list[Trouble]:
    at_risk = "everything is at risk"
    if state.good_at:
        at_risk = f"all since {timezone.localtime(state.good_at):%Y-%m-%d %H:%M %Z} is at risk"
    if state.error:
        text = f"The last backup failed, so {at_risk}. The cause: {state.error}."
        return [Trouble("backup:failed", text)]
    if backups.is_missing(state):
        text = f"A backup is overdue, so {at_risk}. Try “kabale backup --scheduled”."
        return [Trouble("backup:missing", text, is_mending)]
    return []


def _days_covered(today: date, taken: set[date], spare: int) -> int:
    ahead = 0
    while (spare := spare - (today + timedelta(days=ahead) not in taken)) >= 0:
        ahead += 1
    return max(0, ahead - 1)


def _silence(process: Process) -> str:
    since = "has never been seen"
    if process.seen_at:
        since = f"has been silent since {timezone.localtime(process.seen_at):%Y-%m-%d %H:%M %Z}"
    return (
        f"{process.name} {since}, so {_WITHOUT[process.process]}."
        f" Check that “kabale service {process.process}” runs and can reach the task queue."
    )
