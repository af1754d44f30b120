from django.core.exceptions import ValidationError
from django.http import HttpRequest
from ninja import Router, Schema
from ninja.errors import HttpError

from accounts import players
from accounts.models import Player
from accounts.security import AnyoneWithCsrfToken, Problem

router = Router(tags=["players"])


class Me(Schema):
    name: str
    is_guest: bool


class NewName(Schema):
    name: str


@router.get("/me", response={200: Me, 404: Problem})
def me(request: HttpRequest) -> Player:
    """The player behind the session cookie."""
    if player := players.current_player(request):
        return player
    raise HttpError(404, "There is no player yet: starting a daily makes one.")


@router.patch("/me", response={200: Me, 400: Problem}, auth=AnyoneWithCsrfToken())
def rename(request: HttpRequest, body: NewName) -> Player:
    """Changes the name that boards show. Makes a guest if there is none."""
    player = players.player_or_new_guest(request)
    try:
        players.rename(player=player, name=body.name)
    except ValidationError as error:
        raise HttpError(400, error.messages[0]) from error
    return player
