"""Ends races, and the runs that their players have not ended."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.models import Race, Run
from games.models.race import Room, Seat
from games.services import room_state, run_log
from games.services.referee import Referee

# Whoever made no move for this long before time ran out has walked off, and loses the seat.
_IDLE = timedelta(minutes=1)


def give_up(run_id: int, at: datetime) -> Run | None:
    """Ends a run as its own socket would. Returns it as it was, unless it was over."""
    playing = Run.objects.select_related("race__deal").filter(pk=run_id, status=Run.Status.PLAYING)
    while run := playing.first():
        referee = Referee(run)
        referee.give_up(at.timestamp())
        append = referee.take_unsaved()
        assert append is not None
        if run_log.append_and_end(append):
            return run
    return None


@transaction.atomic
def end_if_due(race_id: int) -> None:
    """Ends a race that nobody is playing, or whose time is up. Any process may, at any time."""
    rooms = Room.objects.filter(pk__in=Race.objects.filter(pk=race_id).values("room"))
    room = rooms.select_for_update().first()
    race = room_state.read_races([race_id]).get(race_id)
    if race is None or not race.is_due_to_end:
        return
    seats = Seat.objects.filter(room=room)
    unfinished = Run.objects.filter(race=race_id, status=Run.Status.PLAYING)
    for run_id in unfinished.values_list("pk", flat=True):
        if run := give_up(run_id, race.closes_at):
            last_move = timedelta(milliseconds=max((step.ms for step in run.steps()), default=0))
            if race.closes_at - (race.starts_at + last_move) >= _IDLE:
                seats.filter(player=run.player_id).delete()
    Race.objects.filter(pk=race_id).update(ended_at=timezone.now())
    # Read again: a win may have come in just before its run was given up.
    if placed := room_state.read_races([race_id])[race_id].placed:
        seats.filter(player=placed[0].player_id).update(wins=F("wins") + 1)
