"""Opening a run, and who may look at one."""

from datetime import datetime

from django.utils import timezone

from accounts.models import Player
from games.engine.history import RESTART, UNDO
from games.models import Daily, Run
from games.models.run import Step
from games.services import days


def enter(*, player: Player, daily: Daily) -> Run:
    """The player's one run of this daily. Its clock waits for `start`."""
    return Run.objects.get_or_create(player=player, daily=daily)[0]


def load(key: str) -> Run | None:
    return Run.objects.select_related("daily__deal").filter(key=key).first()


def start(run: Run) -> None:
    """Starts the clock, unless it is already running."""
    if run.started_at is None:
        Run.objects.filter(pk=run.pk, started_at=None).update(started_at=timezone.now())
        run.refresh_from_db(fields=["started_at"])


def mark_assisted(run_id: int) -> bool:
    """False if the run is over, when a hint comes too late to change anything."""
    return bool(Run.objects.filter(pk=run_id, status=Run.Status.PLAYING).update(assisted=True))


def is_in_time(*, daily: Daily, started_at: datetime, finished_at: datetime) -> bool:
    """Whether a win ranks: begun on the daily's own day, and over before the ranking closed."""
    on_the_day = days.day_of(started_at) == daily.date
    return on_the_day and finished_at <= days.ranking_closes_at(daily.date)


def may_see_cards(*, player: Player | None, daily: Daily) -> bool:
    """Whether the deck and other players' lines would spoil nothing for this player."""
    if days.is_ranking_closed(daily.date):
        return True
    if player is None:
        return False
    return daily.runs.filter(player=player).exclude(status=Run.Status.PLAYING).exists()


def final_line(run: Run) -> list[Step]:
    """The moves in force when the run ended, each with its time."""
    line: list[Step] = []
    for step in run.steps():
        if step.text == RESTART:
            line.clear()
        elif step.text == UNDO:
            line.pop()
        else:
            line.append(step)
    return line + [Step(run.ms or 0, move) for move in run.finish.split()]
