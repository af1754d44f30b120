"""Opening a run, and who may look at one."""

from datetime import datetime

from django.utils import timezone

from accounts.models import Player
from games.engine.history import RESTART, UNDO
from games.models import Daily, Race, Run
from games.models.run import Step
from games.services import days


def enter(*, player: Player, daily: Daily) -> Run:
    """The player's one run of this daily. Its clock waits for `start`."""
    return Run.objects.get_or_create(player=player, daily=daily, is_spare=False)[0]


def load(key: str) -> Run | None:
    return Run.objects.select_related("daily__deal").filter(key=key).first()


def start(run: Run) -> None:
    """Starts the clock, unless it is already running."""
    if run.started_at is None:
        run.started_at = timezone.now()
        if not Run.objects.filter(pk=run.pk, started_at=None).update(started_at=run.started_at):
            run.refresh_from_db(fields=["started_at"])  # another tab was first


def mark_assisted(run_id: int) -> bool:
    """False if the run is over, when a hint comes too late to change anything."""
    return bool(Run.objects.filter(pk=run_id, status=Run.Status.PLAYING).update(assisted=True))


def timing(*, daily: Daily, started_at: datetime, finished_at: datetime) -> Run.Timing:
    if days.day_of(started_at) != daily.date:
        return Run.Timing.ARCHIVE
    is_late = finished_at > days.ranking_closes_at(daily.date)
    return Run.Timing.LATE if is_late else Run.Timing.ON_TIME


def may_see_cards(*, player: Player | None, contest: Daily | Race) -> bool:
    """Whether the deck and other players' lines would spoil nothing for this player."""
    if isinstance(contest, Race):
        is_closed = contest.ended_at is not None
    else:
        is_closed = days.is_ranking_closed(contest.date)
    if is_closed or player is None:
        return is_closed
    own = contest.runs.filter(player=player, is_spare=False)
    return own.exclude(status=Run.Status.PLAYING).exists()


def is_withdrawn(run: Run) -> bool:
    """Whether a run is kept from everyone but its own player."""
    return run.player.is_banned or run.review in Run.WITHHELD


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
