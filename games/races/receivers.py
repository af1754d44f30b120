"""What races do when a run ends or is reviewed, and when a player is merged or exported."""

from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import Player
from accounts.signals import exporting, merging
from games.common.signals import cleaning_up, run_ended, runs_reviewed
from games.models import Run
from games.races import ending, rooms
from games.runs import ending as run_ending


@receiver(run_ended)
def _end_race_after_last_run(run: Run, reason: str, **_: Any) -> None:
    if run.race_id and reason != "timed_out":
        ending.end_if_due(run.race_id)


@receiver(runs_reviewed)
def _store_places_again(runs: QuerySet[Run], **_: Any) -> None:
    for race_id in set(runs.exclude(race=None).values_list("race", flat=True)):
        ending.store_results(race_id)


@receiver(cleaning_up)
def _old_rooms(**_: Any) -> None:
    rooms.forget_old()


@receiver(merging)
def hand_over_seats(guest: Player, account: Player, **_: Any) -> None:
    for seat in guest.seats.all():
        if twin := account.seats.filter(room=seat.room_id).first():
            seat.joined_at = min(seat.joined_at, twin.joined_at)
            seat.present_until = max(seat.present_until, twin.present_until)
            seat.wins += twin.wins
            twin.delete()
        seat.player = account
        seat.save()


@receiver(merging)
def hand_over_race_runs(guest: Player, account: Player, **_: Any) -> None:
    """Merges race runs. Of two in one race, the one that ended first counts, as it saw no cards."""
    now = timezone.now()
    counted = Run.objects.filter(race__isnull=False, is_spare=False).select_related("race")
    for twin in counted.filter(
        player=account, race__in=counted.filter(player=guest).values("race")
    ):
        both = counted.get(player=guest, race=twin.race), twin
        spare = max(both, key=lambda run: (run.finished_at or now, -run.seq, run.pk))
        assert twin.race is not None
        if now < twin.race.starts_at:
            spare.delete()
            continue
        run_ending.give_up(spare.pk, now, "merged")
        is_closed = twin.race.ended_at is not None
        Run.objects.filter(pk=spare.pk).update(is_spare=True, keeps_rank=is_closed)
    guest.runs.filter(race__isnull=False).update(player=account)


@receiver(exporting)
def export_seats(player: Player, **_: Any) -> dict[str, Any]:
    seats = player.seats.select_related("room").order_by("joined_at")
    return {
        "rooms": [
            {
                "id": seat.room.key,
                "game": seat.room.game,
                "joined_at": seat.joined_at.isoformat(),
                "wins": seat.wins,
            }
            for seat in seats
        ]
    }
