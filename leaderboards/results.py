"""Puts wins on the boards, and marks a board as changed."""

from typing import Any

from django.db.models import F, Q, QuerySet
from django.db.models.signals import post_delete
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import renamed
from games.models import Run
from games.services import ranking
from leaderboards.models import RANK_ORDER, Board, Result


def record(run: Run) -> None:
    assert run.ms is not None and run.moves is not None and run.finished_at is not None
    board, _ = Board.objects.get_or_create(daily_id=run.daily_id)
    Result.objects.create(
        board=board,
        run=run,
        player_id=run.player_id,
        assisted=run.assisted,
        ms=run.ms,
        moves=run.moves,
        finished_at=run.finished_at,
    )
    _mark_changed(pk=board.pk)


def sync(runs: QuerySet[Run]) -> None:
    Result.objects.filter(run__in=runs).delete()
    for run in ranking.ranked(runs):
        record(run)


def rank_of(run_id: int) -> int | None:
    result = Result.objects.filter(run_id=run_id).first()
    return ahead_of(result).count() + 1 if result else None


def ahead_of(result: Result) -> QuerySet[Result]:
    return _beside(result, "lt").order_by(*(f"-{field}" for field in RANK_ORDER))


def behind(result: Result) -> QuerySet[Result]:
    return _beside(result, "gt").order_by(*RANK_ORDER)


def _beside(result: Result, comparison: str) -> QuerySet[Result]:
    """The results that sort before or after this one: the first field that differs decides."""
    differs, same = Q(), Q()
    for field in RANK_ORDER:
        value = getattr(result, field)
        differs |= same & Q(**{f"{field}__{comparison}": value})
        same &= Q(**{field: value})
    return Result.objects.filter(differs, board_id=result.board_id)


def _mark_changed(**boards: Any) -> None:
    Board.objects.filter(**boards).update(version=F("version") + 1)


@receiver(renamed)
def _show_new_name(player: Player, **kwargs: Any) -> None:
    _mark_changed(result__player=player)


@receiver(post_delete, sender=Result)
def _close_ranks(instance: Result, **kwargs: Any) -> None:
    _mark_changed(pk=instance.board_id)
