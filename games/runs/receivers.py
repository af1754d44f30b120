from datetime import timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils import timezone

from accounts import batches
from accounts.models import Player
from accounts.signals import exporting, merging
from games.common.signals import cleaning_up, runs_reviewed, surveyed
from games.models import ProvedDeal, Run
from games.models.rating import Rating
from games.models.run import OpenedReplay
from games.runs import contest, fair_play, verifying

_OPENED_REPLAYS_KEPT = timedelta(days=30)


@receiver(merging)
def _hand_over(guest: Player, account: Player, **kwargs: Any) -> None:
    guest.opened_replays.update(player=account)
    transaction.on_commit(partial(verifying.look_again, account.pk), robust=True)


@receiver(post_save, sender=Rating)
def _verify_open_wins(instance: Rating, **kwargs: Any) -> None:
    if not instance.is_provisional:
        transaction.on_commit(partial(verifying.look_again, instance.player_id), robust=True)


@receiver(runs_reviewed)
def _verify_again(runs: QuerySet[Run], **kwargs: Any) -> None:
    for player_id in set(runs.exclude(duel=None).values_list("player", flat=True)):
        again = partial(verifying.look_again, player_id, after_ruling=True)
        transaction.on_commit(again, robust=True)


@receiver(surveyed)
def _judge_again(deal: ProvedDeal, **kwargs: Any) -> None:
    fair_play.judge_again(deal)


@receiver(cleaning_up)
def _old_opened_replays(**kwargs: Any) -> int:
    old = OpenedReplay.objects.filter(opened_at__lt=timezone.now() - _OPENED_REPLAYS_KEPT)
    return batches.delete(old, 500)


@receiver(exporting)
def _export(player: Player, **kwargs: Any) -> dict[str, Any]:
    played = player.runs.select_related(*Run.DEALS)
    opened = player.opened_replays.order_by("pk").values_list("run__key", "opened_at")
    may_see_cards = contest.card_check_of_own(player)
    return {
        "runs": (
            _describe_run(run, is_open=run.is_over and may_see_cards(run.contest))
            for run in batches.read(played)
        ),
        "opened_replays": [{"run": key, "at": at} for key, at in opened],
    }


def _describe_run(run: Run, is_open: bool) -> dict[str, Any]:
    fields = ("status", "started_at", "finished_at", "ms", "moves", "assisted", "timing")
    return {
        "id": run.key,
        "kind": run.kind,
        "game": run.deal.game,
        "date": run.daily.date if run.daily else None,
        **{field: getattr(run, field) for field in fields},
        "is_spare": run.is_spare,
        "is_copied": run.is_copied,
        "is_withheld": run.review in Run.WITHHELD,
        "deck": run.deal.deck if is_open else None,
        "steps": run.log.split(),
        "finish": run.finish.split(),
    }
