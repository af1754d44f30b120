"""Released functions whose replacements take other arguments."""

from datetime import datetime

from accounts.models import Player
from games.common import queue as task_queue
from games.dailies.contest import DailyContest
from games.models import Daily, Run
from games.models.run import ContestRow
from games.runs.contest import of


def send_chore(task: str, queue: str | None = None) -> None:
    task_queue.send(task, queue=queue)


def send_errand(task: str, arguments: list[int], seconds: float) -> bool:
    return task_queue.send(task, *arguments, queue=task_queue.HINTS, expires=seconds)


def may_see_cards(*, player: Player | None, contest: ContestRow) -> bool:
    return of(contest).may_see_cards(player)


def timing(*, daily: Daily, started_at: datetime, finished_at: datetime) -> Run.Timing:
    return DailyContest(daily).timing(started_at, finished_at)
