"""What guests and accounts alike can do about themselves."""

from datetime import datetime
from typing import Any

from django.contrib.auth import logout
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _
from ninja import Field, Schema
from ninja.errors import HttpError

from accounts import limits, personal_data, players
from accounts.api.common import REFUSALS, Arrival, Me, Merge, Text, arrival
from accounts.downloads import download
from accounts.guests import merge_choice, transfers
from accounts.likeness import name_key
from accounts.models import Player
from accounts.security import Problem, Router
from accounts.signin import signing
from accounts.tags import tag_of

router = Router(tags=["players"])

_PLAYERS_ONLY = {404: Problem, **REFUSALS}


class Changes(Schema):
    name: str | None = None
    is_hidden: bool | None = Field(None, description="Keeps the player off the public boards.")


class Farewell(Schema):
    confirm: Text = Field(description="An account's password, or a guest's name.")


class Code(Schema):
    code: Text


class NewCode(Code):
    expires_at: datetime


class UsedCode(Code, Merge):
    pass


class GuestTag(Schema):
    tag: Text


class GuestSetAside(GuestTag):
    name: str
    costs: list[str] = Field(description="What merging the guest would lose, in sentences.")


def _player(request: HttpRequest) -> Player:
    if player := players.current_player(request):
        return player
    raise HttpError(404, _("There is no player yet: starting a daily makes one."))


@router.get("/me", response={200: Me, 404: Problem})
def me(request: HttpRequest) -> Player:
    """The player behind the session cookie."""
    return _player(request)


@router.patch("/me", response={200: Me, **REFUSALS})
def change_me(request: HttpRequest, body: Changes) -> Player:
    """Changes the name that boards show, or hides it. Makes a guest if there is none."""
    player = players.player_or_new_guest(request)
    if body.name is not None:
        players.rename(player=player, name=body.name)
    if body.is_hidden is not None:
        players.set_hidden(player=player, is_hidden=body.is_hidden)
    return player


@router.post("/me/deletion", response={200: dict[str, bool], **_PLAYERS_ONLY})
def delete_me(request: HttpRequest, body: Farewell) -> dict[str, bool]:
    """Deletes the player and all that is theirs, for good."""
    player = _player(request)
    if not player.is_guest:
        signing.require_password(request, player, body.confirm)
    elif name_key(body.confirm) != name_key(player.name):
        raise ValidationError(_("That is not your name."))
    personal_data.erase(player)
    logout(request)
    return {"deleted": True}


@router.get("/me/export", response={200: dict[str, Any], 404: Problem, 429: Problem})
def export_me(request: HttpRequest) -> HttpResponseBase:
    """All that the site holds on the player, as a file with a `format` and a `version`."""
    player = _player(request)
    limits.spend("exports", player.pk)
    parts = personal_data.export_as_json(player)
    return download(parts, name="kabale-data.json", content_type="application/json")


@router.post("/me/transfer-code", response={200: NewCode, **_PLAYERS_ONLY})
def make_transfer_code(request: HttpRequest) -> dict[str, object]:
    """A code that moves this guest to another browser, once and within ten minutes."""
    guest = _player(request)
    if not guest.is_guest:
        raise ValidationError(_("An account needs no code: sign in on the other device."))
    code, expires_at = transfers.make_code(guest)
    return {"code": code, "expires_at": expires_at}


@router.post("/transfers", response={200: Arrival, **REFUSALS})
def redeem_transfer_code(request: HttpRequest, body: UsedCode) -> Arrival:
    """Moves the code's guest here, and merges them with whoever was playing in this browser."""
    return arrival(request, transfers.redeem(request, body.code, body.merge), body)


@router.get("/me/guests", response={200: list[GuestSetAside], 404: Problem})
def guests_set_aside(request: HttpRequest) -> list[GuestSetAside]:
    """The guests that this browser has set aside, the latest first."""
    player = _player(request)
    return [
        GuestSetAside(
            tag=tag_of(guest.pk),
            name=guest.name,
            costs=merge_choice.costs(guest=guest, account=player),
        )
        for _session, guest in players.guests_set_aside(request)
    ]


@router.post("/me/guests/merge", response={200: Me, **_PLAYERS_ONLY})
def merge_guest_set_aside(request: HttpRequest, body: GuestTag) -> Player:
    """Merges a guest who was set aside into the caller, for good."""
    player = _player(request)
    merge_choice.merge_after_all(request, player, body.tag)
    player.refresh_from_db()
    return player
