"""Keeps the boards in step with what happens to runs and players."""

from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import erasing_part, merging, merging_part, renamed, visibility_changed
from games.common import days, history_batches
from games.common.signals import run_ending, runs_reviewed
from games.models import Run
from games.runs import ranking
from leaderboards.boards import results
from leaderboards.models import GuestWin, Result


@receiver(run_ending)
def _enter_win(run: Run, **kwargs: Any) -> None:
    if run.status == Run.Status.WON and run.timing == Run.Timing.ON_TIME:
        ranking.current().record(run)


@receiver(runs_reviewed)
def _follow_review(runs: QuerySet[Run], **kwargs: Any) -> None:
    ranking.current().sync(runs)


@receiver(renamed)
def _show_new_name(player: Player, **kwargs: Any) -> None:
    results.announce(Result.objects.filter(player=player))


@receiver(visibility_changed)
def _follow_visibility(player: Player, was_guest: bool = False, **kwargs: Any) -> None:
    if was_guest:
        _keep_closed_boards(player.runs.all())
    results.sync_in_batches(player.runs.all())


# These three come before the runs move or go, as boards are first in `FEATURES`.
@receiver(merging)
def _mark_guest_wins(guest: Player, **kwargs: Any) -> None:
    _keep_closed_boards(guest.runs.all())


@receiver(merging_part)
def _mark_some_guest_wins(guest: Player, most: int, **kwargs: Any) -> None:
    if dailies := history_batches.next_dailies(guest, most):
        _keep_closed_boards(guest.runs.filter(daily__in=dailies))


@receiver(erasing_part)
def _withdraw_part(player: Player, most: int, **kwargs: Any) -> None:
    if dailies := history_batches.next_dailies(player, most):
        results.withdraw(player.runs.filter(daily__in=dailies))


def _keep_closed_boards(runs: QuerySet[Run]) -> None:
    yesterday = days.today() - timedelta(days=1)
    first_open_day = days.today() if days.is_ranking_closed(yesterday) else yesterday
    results.mark(GuestWin, runs.filter(status=Run.Status.WON, daily__date__lt=first_open_day))


@receiver(pre_delete, sender=Player)
def _withdraw_player(instance: Player, **kwargs: Any) -> None:
    results.withdraw(instance.runs.all())


@receiver(pre_delete, sender=Run)
def _withdraw_run(instance: Run, origin: Any, **kwargs: Any) -> None:
    goes_with_player = isinstance(origin, Player) or getattr(origin, "model", None) is Player
    if instance.daily_id and not goes_with_player:
        results.withdraw(Run.objects.filter(pk=instance.pk))
