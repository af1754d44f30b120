"""Ends a race when all its runs are over or its time is up, and stores the places."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.common import due
from games.models import Race, Run
from games.models.race import Room, Seat
from games.races import room_state
from games.runs.ending import give_up

# A player who made no move for this long before time ran out loses their seat.
_IDLE = timedelta(minutes=1)


@transaction.atomic
def end_if_due(race_id: int) -> None:
    """Ends the race if nobody is playing or its time is up. Safe to call from any process."""
    rooms = Room.objects.filter(pk__in=Race.objects.filter(pk=race_id).values("room"))
    room = rooms.select_for_update().first()
    race = room_state.read_races([race_id]).get(race_id)
    if race is None or not race.is_due_to_end:
        return
    seats = Seat.objects.filter(room=room)
    unfinished = Run.objects.filter(race=race_id, status=Run.Status.PLAYING)
    for run_id in unfinished.values_list("pk", flat=True):
        if run := give_up(run_id, race.closes_at, "timed_out"):
            last_move = timedelta(milliseconds=max((step.ms for step in run.steps()), default=0))
            if race.closes_at - (race.starts_at + last_move) >= _IDLE:
                seats.filter(player=run.player_id).delete()
    Race.objects.filter(pk=race_id).update(ended_at=timezone.now())
    deadline.cancel(race_id)
    store_results(race_id)


deadline = due.Job("end_race", end_if_due, late_limit=None)


def end_overdue(race_ids: Collection[int], at: datetime) -> set[int]:
    """Ends those of the races whose time was up at that moment, and returns them."""
    is_overdue = Q(last_call_ends_at__lte=at) | Q(starts_at__lte=at - room_state.LONGEST_RACE)
    overdue = dict(Race.objects.filter(is_overdue, pk__in=race_ids).values_list("pk", "ended_at"))
    for race_id, ended_at in overdue.items():
        if ended_at is None:
            end_if_due(race_id)
    return set(overdue)


@transaction.atomic
def store_results(race_id: int) -> None:
    """Stores an ended race's places. Call it again after a ruling on one of its runs."""
    race = room_state.read_races([race_id]).get(race_id)
    if race is None or race.ended_at is None:
        return
    this_race = Race.objects.filter(pk=race_id)
    # A win that is held again, after its release was undone, leaves no gap in the places.
    held = Run.objects.filter(race=race_id, review=Run.Review.HELD).values_list("pk", flat=True)
    wins = [win for win in race.wins if win[-1] not in held]
    this_race.update(wins=wins, starters=race.starters)
    if room_id := this_race.values_list("room", flat=True).get():
        _count_wins(room_id)


def _count_wins(room_id: int) -> None:
    """Recounts each seat's wins: its player's visible first places since they took it."""
    results = Race.objects.filter(room=room_id).values_list("wins", flat=True)
    firsts = Run.objects.filter(pk__in=[wins[0][-1] for wins in results if wins])
    rows = firsts.exclude(review__in=Run.WITHHELD).values_list("player", "race__ended_at")
    shown = [(player, at) for player, at in rows if at]
    for seat in Seat.objects.filter(room=room_id):
        wins = sum(player == seat.player_id and at >= seat.joined_at for player, at in shown)
        if wins != seat.wins:
            Seat.objects.filter(pk=seat.pk).update(wins=wins)
