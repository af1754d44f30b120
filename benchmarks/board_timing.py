"""The half of `benchmarks.boards` that runs inside a site."""

import random
import time
from collections.abc import Callable
from statistics import median
from typing import Any

import psutil
from django.db import connection
from django.test import Client

from benchmarks.board_filling import fill, score_all
from games.models import Daily, Run
from leaderboards.boards import points
from leaderboards.boards.day_board import standings
from leaderboards.boards.histogram import histogram
from leaderboards.boards.periods import Period, Span
from leaderboards.boards.results import rank_of
from leaderboards.models import Among, Ordering
from leaderboards.seasons import standings as medals
from tests.support.boards import set_player
from tests.support.deals import make_daily, make_result
from tests.support.medals import set_times

_SAMPLES = 100


def top(daily: Daily, run: Run, **view: Any) -> object:
    return standings(game=daily.game, day=daily.date, limit=100, viewer=run.player, **view)


def by_medals(daily: Daily, run: Run, offset: int = 0) -> object:
    month = Period.around(daily.date, Span.MONTH)
    return medals.table(period=month, game=daily.game, limit=100, offset=offset, viewer=run.player)


def ban_and_undo(daily: Daily, run: Run) -> None:
    for is_banned in (True, False):
        set_player(run.player, is_banned=is_banned)


def ask_the_api(client: Client, daily: Daily) -> None:
    assert client.get(f"/api/v1/leaderboards/{daily.game}/{daily.date}").json()["me"]


def main(sizes: list[int]) -> None:
    dailies = [make_daily(game) for game in ("penguin", "australian")]
    for daily, size in zip(dailies, sizes, strict=True):
        fill(set_times(daily), size)
    score_all()
    viewers = [_viewers(daily) for daily in dailies]
    clients = {daily: Client(SERVER_NAME="localhost") for daily in dailies}
    for daily, runs in zip(dailies, viewers, strict=True):
        clients[daily].force_login(sorted(runs, key=lambda run: run.ms or 0)[_SAMPLES // 2].player)
    middle = {daily: size // 2 for daily, size in zip(dailies, sizes, strict=True)}
    month = Period.around(dailies[0].date, Span.MONTH)
    tasks: dict[str, Callable[[Daily, Run], object]] = {
        "Top 100 with own rank and neighbours": top,
        "  as a whole request, with its session": lambda day, _: ask_the_api(clients[day], day),
        "  by fewest moves": lambda daily, run: top(daily, run, order=Ordering.MOVES),
        "  among the signed-in": lambda daily, run: top(daily, run, among=Among.SIGNED_IN),
        "  among the verified": lambda daily, run: top(daily, run, among=Among.VERIFIED),
        "  but the page in the middle": lambda daily, run: top(daily, run, offset=middle[daily]),
        "The rank in `won`": lambda _, run: rank_of(run.pk),
        "The histogram": lambda daily, _: histogram(game=daily.game, day=daily.date),
        "Standings": lambda daily, _: points.table(period=month, game=daily.game, limit=100),
        "Standings by medals, with own rank": by_medals,
        "  the page in the middle": lambda daily, run: by_medals(daily, run, middle[daily]),
        "  after a new win": lambda daily, run: by_medals(daily, make_result(daily, run.ms)),
        "Storing a guest, a run and its result": lambda daily, run: make_result(daily, run.ms),
        "A ban and its undoing": ban_and_undo,
    }
    print(f"{'':44}{sizes[0]:>18,}{sizes[1]:>18,}   ratio  of CPU")
    for what, task in tasks.items():
        few, many = _time(task, dailies, viewers)
        figures = "".join(f"{f'{ms:.2f} ({cpu:.2f})':>18}" for ms, cpu in (few, many))
        print(f"{what:44}{figures}{many[0] / few[0]:8.1f}{many[1] / few[1]:8.1f}")


def _viewers(daily: Daily) -> list[Run]:
    """A random sample of the runs, so most are in the fullest buckets."""
    chosen = random.Random(1).sample(list(daily.runs.values_list("pk", flat=True)), _SAMPLES)
    return list(Run.objects.filter(pk__in=chosen).select_related("player"))


def _time(
    task: Callable[[Daily, Run], object], dailies: list[Daily], viewers: list[list[Run]]
) -> list[tuple[float, float]]:
    """For each board, the median wait and the mean CPU time, in ms."""
    waits: list[list[float]] = [[] for _ in dailies]
    spent = [0.0 for _ in dailies]
    server = _database_process()
    task(dailies[0], viewers[0][0])  # for what is imported or cached on first use
    for runs in zip(*viewers, strict=True):
        for n, (daily, run) in enumerate(zip(dailies, runs, strict=True)):
            server_before = sum(server.cpu_times()[:2]) if server else 0
            began, cpu_before = time.perf_counter(), time.process_time()
            task(daily, run)
            waits[n].append(time.perf_counter() - began)
            spent[n] += time.process_time() - cpu_before
            spent[n] += sum(server.cpu_times()[:2]) - server_before if server else 0
    return [(1000 * median(w), 1000 * s / len(w)) for w, s in zip(waits, spent, strict=True)]


def _database_process() -> psutil.Process | None:
    if connection.vendor != "postgresql":
        return None
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid()")
        return psutil.Process(cursor.fetchone()[0])
