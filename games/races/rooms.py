"""Makes rooms, and lets players join and leave them. Every change locks the room's row."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import batches, limits
from accounts.models import Player
from games.models import Race, Run
from games.models.race import Room, Seat
from games.races import ending, room_state
from games.races.room_state import FEWEST_PLAYERS, MOST_PLAYERS, RoomState
from games.runs import ending as run_ending

LIFETIME = timedelta(hours=24)
# Presence expires unless it is renewed, since a killed process cannot record that players left.
PRESENCE = timedelta(seconds=15)
# Long enough to reload the page.
_LINGER = timedelta(seconds=5)
# In a full room, a newcomer gets the seat of someone who has been away for this long.
_SEAT_KEPT = timedelta(minutes=1)


class NoRoomError(LookupError):
    def __init__(self) -> None:
        super().__init__(_("This room has expired, or the link is wrong."))


class NotAllowedError(Exception):
    """This player may not do it. The message says why."""


class NotNowError(Exception):
    """The room's state forbids it. The message says why."""


def find(key: str) -> RoomState:
    """Reads the room, after ending its race if that is due."""
    room = room_state.read([key]).get(key) if key.isalnum() else None
    if room is None:
        raise NoRoomError
    if room.race and room.race.is_due_to_end:
        ending.end_if_due(room.race.pk)
        return find(key)
    return room


@contextmanager
def locked(key: str, player: Player) -> Iterator[RoomState]:
    """Locks the room in a transaction, and renews the player's presence."""
    with transaction.atomic():
        if not key.isalnum() or not Room.objects.select_for_update().filter(key=key).first():
            raise NoRoomError
        arrive(key=key, player_id=player.pk)
        yield find(key)


def of_player(player: Player) -> QuerySet[Room]:
    live = Room.objects.filter(expires_at__gt=timezone.now(), game__in=settings.GAMES)
    return live.filter(seats__player=player).order_by("-expires_at")


def make(*, player: Player, game: str) -> Room:
    _check_game(game)
    _refuse_banned(player)
    limits.spend("rooms", player.pk)
    now = timezone.now()
    with transaction.atomic():
        room = Room.objects.create(game=game, expires_at=now + LIFETIME)
        room.seats.create(player=player, present_until=now + PRESENCE)
    return room


def join(*, key: str, player: Player) -> None:
    _refuse_banned(player)
    with locked(key, player) as room:
        if room.seat_of(player.pk):
            return
        Seat.objects.filter(room=room.pk, player__is_banned=True).delete()
        if len(room.seats) >= MOST_PLAYERS:
            _free_a_seat(room)
        elif len(room.seats) == MOST_PLAYERS - 1:
            Room.objects.filter(pk=room.pk).update(bot=None)  # it gives the last seat to a person
        Seat.objects.create(room_id=room.pk, player=player, present_until=timezone.now() + PRESENCE)
        renew(room)


def leave(*, key: str, player: Player) -> None:
    """Gives up the seat, and the race if the player is in one."""
    with locked(key, player) as room:
        Seat.objects.filter(room=room.pk, player=player).delete()
        race = room.running
        if race is None or (run := race.run_of(player.pk)) is None:
            return
        if race.phase != "countdown":
            run_ending.give_up(run.pk, timezone.now())
        elif len(race.runs) > FEWEST_PLAYERS:
            # Deleted and not given up, as giving up would show the player the cards early.
            Run.objects.filter(pk=run.pk).delete()
        else:
            Race.objects.filter(pk=race.pk).delete()


def set_ready(*, key: str, player: Player, is_ready: bool) -> None:
    with locked(key, player) as room:
        require_seat(room, player)
        Seat.objects.filter(room=room.pk, player=player).update(is_ready=is_ready)


def choose_game(*, key: str, player: Player, game: str) -> None:
    _check_game(game)
    with locked(key, player) as room:
        require_host_between_races(room, player)
        Room.objects.filter(pk=room.pk).update(game=game)


def seat_bot(*, key: str, player: Player, strength: int | None) -> None:
    """Seats a bot in place of any other. With None, the room has no bot."""
    with locked(key, player) as room:
        require_host_between_races(room, player)
        if strength and len(room.seats) >= MOST_PLAYERS:
            _free_a_seat(room)
        Room.objects.filter(pk=room.pk).update(bot=strength)


def require_seat(room: RoomState, player: Player) -> None:
    if room.seat_of(player.pk) is None:
        raise NotAllowedError(_("Join the room first."))


def require_host_between_races(room: RoomState, player: Player) -> None:
    require_seat(room, player)
    if room.host != room.seat_of(player.pk):
        raise NotAllowedError(_("Only the host can do that."))
    if room.running:
        raise NotNowError(_("A race is under way."))


def renew(room: RoomState) -> None:
    Room.objects.filter(pk=room.pk).update(expires_at=timezone.now() + LIFETIME)


def arrive(*, key: str, player_id: int) -> None:
    own = Seat.objects.filter(room__key=key, player=player_id)
    own.update(present_until=timezone.now() + PRESENCE)


def depart(*, key: str, player_id: int) -> None:
    """Lets presence expire soon. If the player has another socket open, that one renews it."""
    soon = timezone.now() + _LINGER
    own = Seat.objects.filter(room__key=key, player=player_id, present_until__gt=soon)
    own.update(present_until=soon)


@transaction.atomic
def keep_present(seat_ids: Collection[int]) -> None:
    # Waiting for seats in many rooms could deadlock. A skipped one is renewed in the next round.
    free = Seat.objects.filter(pk__in=seat_ids).select_for_update(skip_locked=True)
    seats = Seat.objects.filter(pk__in=list(free.values_list("pk", flat=True)))
    seats.update(present_until=timezone.now() + PRESENCE)


def forget_old() -> None:
    """Ends any race that is overdue, and deletes expired rooms."""
    now = timezone.now()
    for race_id in Race.objects.filter(ended_at=None).values_list("pk", flat=True):
        ending.end_if_due(race_id)
    batches.delete(Room.objects.filter(expires_at__lte=now), at_once=100)


def _check_game(game: str) -> None:
    if game not in settings.GAMES:
        raise ValidationError(_("This site has no such game."))


def _refuse_banned(player: Player) -> None:
    if player.is_banned:
        raise NotAllowedError(_("You are banned from races."))


def _free_a_seat(room: RoomState) -> None:
    long_ago = timezone.now() - _SEAT_KEPT
    gone = [s for s in room.seats if s.present_until < long_ago and not room.is_racing(s.player_id)]
    if not gone:
        raise NotNowError(_("The room is full. You can watch, and join when somebody leaves."))
    Seat.objects.filter(pk=min(gone, key=lambda seat: seat.present_until).pk).delete()
