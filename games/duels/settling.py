"""Stores duels' results and rates them.

`settle` makes a duel agree with its runs as they now are. So the same code follows a win, a
deadline, a ruling and a ban, and calling it again changes nothing.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import batches
from games.common import due
from games.duels.outcome import Attempt, Result, decide
from games.models import Duel, Run
from games.models.duel import Side
from games.models.rating import Rating
from games.ratings import changes
from games.runs.ending import give_up

_DUELS_AT_ONCE = 12


def with_runs(sides: QuerySet[Side]) -> QuerySet[Side]:
    """Loads what `result_of` and `is_held` read."""
    related = sides.select_related("run__duel", "rival_run__player", "bot")
    return related.defer("run__log", "rival_run__log", "bot__times", "bot__percents")


def result_of(side: Side, now: datetime) -> Result:
    run, rival = side.run, side.rival_run
    clock_ms = (now - side.duel.starts_at) / timedelta(milliseconds=1)
    # A rival who has been deleted keeps the time that was last stored.
    theirs = Attempt(rival.is_over, rival.winning_ms) if rival else Attempt(True, side.rival_ms)
    return decide(Attempt(run.is_over, run.winning_ms), theirs, clock_ms)


def is_held(side: Side) -> bool:
    """Whether the winning run waits for a moderator. Being held does not undo a loss."""
    winner = {Result.WON: side.run, Result.LOST: side.rival_run}.get(Result(side.result))
    return winner is not None and winner.review == Run.Review.HELD


@transaction.atomic
def settle(duel_id: int) -> None:
    own = Side.objects.filter(run__duel=duel_id).order_by("pk")
    rating_ids = list(own.select_for_update(of=["self"]).values_list("rating", flat=True))
    ratings = Rating.objects.filter(pk__in=rating_ids).order_by("pk").select_for_update().in_bulk()
    sides, now = list(with_runs(own)), timezone.now()
    for side in sides:
        _settle_side(side, ratings.get(side.rating_id), now)
    if all(side.run.is_over for side in sides):
        Duel.objects.filter(pk=duel_id, closed_at=None).update(closed_at=now)
        deadline.cancel(duel_id)


def _settle_side(side: Side, rating: Rating | None, now: datetime) -> None:
    before = side.result, side.rival_ms
    side.result = result_of(side, now)
    if side.rival_run:
        side.rival_ms = side.rival_run.winning_ms
    if side.result:
        side.ended_at = side.ended_at or now
    # Whether a deleted rival's win was held or banned is no longer known, so it stays as it was.
    is_frozen = side.is_rival_deleted and before[0] == side.result == Result.LOST
    if rating and not is_frozen and changes.apply(rating, side, _effect(side)):
        rating.save()
    elif before == (side.result, side.rival_ms):
        return
    side.save()


def _effect(side: Side) -> changes.Effect:
    if not side.result or is_held(side):
        return changes.Effect()
    if side.rival_run and side.rival_run.player.is_banned and side.result == Result.LOST:
        return changes.Effect(is_counted=True)
    bot = Attempt(True, side.bot.winning_ms if side.bot else None)
    return changes.effect_of(side, side.result, decide(Attempt(True, side.run.winning_ms), bot, 0))


def end_if_due(duel_id: int) -> None:
    """Settles the duel as the clock now stands, ending its runs if its hour is over."""
    duel = Duel.objects.filter(pk=duel_id, closed_at=None).first()
    if duel is None:
        return
    if timezone.now() < duel.closes_at:
        deadline.schedule(duel_id, duel.closes_at)
    else:
        for run_id in duel.runs.values_list("pk", flat=True):
            give_up(run_id, duel.closes_at, "timed_out")
    settle(duel_id)


deadline = due.Job("end_duel", end_if_due, late_limit=None)


def first_deadline(side: Side) -> tuple[int, datetime]:
    """A new duel's id, and when the clock alone first decides something in it."""
    duel = side.duel
    if side.rival_ms is None:
        return duel.pk, duel.closes_at
    return duel.pk, min(duel.closes_at, duel.starts_at + timedelta(milliseconds=side.rival_ms + 1))


def settle_losses_to(player_id: int) -> None:
    """Gives back the points lost to a banned player, or takes them again once the ban is lifted."""
    lost = Side.objects.filter(rival_run__player=player_id, result=Result.LOST, is_counted=True)
    stale = lost.filter(rival_run__player__is_banned=True).exclude(rated_as="", early_rated_as="")
    stale |= lost.filter(rival_run__player__is_banned=False, rated_as="", early_rated_as="")
    duel_ids = list(stale.order_by("pk").values_list("run__duel", flat=True))
    batches.in_parts(duel_ids, lambda some: [settle(each) for each in some], _DUELS_AT_ONCE)


refund = due.Job("refund_duels", settle_losses_to, late_limit=None)
