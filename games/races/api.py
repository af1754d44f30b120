import datetime
from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _
from ninja import Field, Schema
from ninja.errors import HttpError

from accounts.models import Player
from accounts.players import current_player, player_or_new_guest
from accounts.security import Problem, Router
from games.bots.strengths import STRENGTHS
from games.models.race import Room
from games.races import rooms, starting
from games.races.room_view import RoomView, look_up

router = Router(tags=["races"])

_ANSWERS = {200: RoomView, 403: Problem, 404: Problem}


class GameChoice(Schema):
    game: str = Field(max_length=32)


class Readiness(Schema):
    is_ready: bool


class BotChoice(Schema):
    strength: int = Field(ge=min(STRENGTHS), le=max(STRENGTHS))


class OwnRoom(Schema):
    id: str = Field(validation_alias="key")
    game: str
    expires_at: datetime.datetime


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except rooms.NoRoomError as error:
        raise Http404(str(error)) from error
    except rooms.NotAllowedError as error:
        raise HttpError(403, str(error)) from error
    except rooms.NotNowError as error:
        raise HttpError(409, str(error)) from error
    except starting.NoFreshDealError as error:
        raise HttpError(425, str(error)) from error


def _caller(request: HttpRequest) -> Player:
    if player := current_player(request):
        return player
    raise HttpError(403, _("Join the room first."))


@router.get("/rooms", response=list[OwnRoom])
def own_rooms(request: HttpRequest) -> QuerySet[Room]:
    """The rooms in which the caller has a seat, the latest used first."""
    player = current_player(request)
    return rooms.of_player(player) if player else Room.objects.none()


@router.post("/rooms", response={200: RoomView, 400: Problem, 403: Problem, 429: Problem})
def make_room(request: HttpRequest, body: GameChoice) -> RoomView:
    """A new room, with the caller as its host. Makes a guest if need be."""
    with _refusals():
        player = player_or_new_guest(request)
        return look_up(rooms.make(player=player, game=body.game).key, player.pk)


@router.get("/rooms/{id}", response={200: RoomView, 404: Problem})
def room(request: HttpRequest, id: str) -> RoomView:
    """The players and the latest race, without cards. Looking is not joining."""
    player = current_player(request)
    with _refusals():
        return look_up(id, player.pk if player else None)


@router.patch("/rooms/{id}", response=_ANSWERS | {400: Problem, 409: Problem})
def choose_game(request: HttpRequest, id: str, body: GameChoice) -> RoomView:
    """The host picks the variant of the next race."""
    player = _caller(request)
    with _refusals():
        rooms.choose_game(key=id, player=player, game=body.game)
        return look_up(id, player.pk)


@router.post("/rooms/{id}/seat", response=_ANSWERS | {409: Problem, 429: Problem})
def join_room(request: HttpRequest, id: str) -> RoomView:
    """Takes a seat for the next race; 409 if the room is full. Makes a guest if need be."""
    with _refusals():
        rooms.find(id)  # a dead link makes no guest
        player = player_or_new_guest(request)
        rooms.join(key=id, player=player)
        return look_up(id, player.pk)


@router.patch("/rooms/{id}/seat", response=_ANSWERS)
def set_ready(request: HttpRequest, id: str, body: Readiness) -> RoomView:
    """Tells the host that the caller wants the next race to start."""
    player = _caller(request)
    with _refusals():
        rooms.set_ready(key=id, player=player, is_ready=body.is_ready)
        return look_up(id, player.pk)


@router.delete("/rooms/{id}/seat", response=_ANSWERS)
def leave_room(request: HttpRequest, id: str) -> RoomView:
    """Leaves the room, which gives up a race that the caller is playing."""
    player = _caller(request)
    with _refusals():
        rooms.leave(key=id, player=player)
        return look_up(id, player.pk)


@router.put("/rooms/{id}/bot", response=_ANSWERS | {409: Problem})
def seat_bot(request: HttpRequest, id: str, body: BotChoice) -> RoomView:
    """The host seats a bot for the coming races. A room has one at most."""
    return _set_bot(request, id, body.strength)


@router.delete("/rooms/{id}/bot", response=_ANSWERS | {409: Problem})
def remove_bot(request: HttpRequest, id: str) -> RoomView:
    """The host takes the bot's seat away."""
    return _set_bot(request, id, None)


def _set_bot(request: HttpRequest, key: str, strength: int | None) -> RoomView:
    player = _caller(request)
    with _refusals():
        rooms.seat_bot(key=key, player=player, strength=strength)
        return look_up(key, player.pk)


@router.post("/rooms/{id}/race", response=_ANSWERS | {409: Problem, 425: Problem, 429: Problem})
def start_race(request: HttpRequest, id: str) -> RoomView:
    """Starts the countdown for all who are present; 425 while no fresh deal is ready."""
    player = _caller(request)
    with _refusals():
        starting.start(key=id, player=player)
        return look_up(id, player.pk)


@router.post("/rooms/{id}/last-call", response=_ANSWERS | {409: Problem})
def call_time(request: HttpRequest, id: str) -> RoomView:
    """Gives those still playing one more minute, or 15 seconds if all of them are away."""
    player = _caller(request)
    with _refusals():
        starting.call_time(key=id, player=player)
        return look_up(id, player.pk)
