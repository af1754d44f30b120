"""What the routes about players share."""

from typing import Annotated

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Field, Schema
from ninja.errors import HttpError

from accounts.guests import set_aside
from accounts.guests.merge_choice import Choice
from accounts.models import Player
from accounts.security import Problem

Text = Annotated[str, Field(max_length=1000, pattern=r"^[^\x00]*$")]

REFUSALS = {400: Problem, 429: Problem}
SIGNED_IN_ONLY = {401: Problem, **REFUSALS}
SIGNED_OUT_ONLY = {409: Problem, **REFUSALS}


class Me(Schema):
    name: str
    is_guest: bool
    is_hidden: bool


class Merge(Schema):
    merge: Choice = Field(
        "yes",
        description="Whether the browser's guest is this player. With `no` the guest is set aside,"
        " and is back when the browser has no player. `ask` does so only if merging has a cost.",
    )


class Arrival(Me):
    is_guest_waiting: bool = Field(description="`ask` has set a guest aside: see `me/guests`.")


class Password(Schema):
    password: Text = Field(description="The present password.")


def arrival(request: HttpRequest, player: Player, body: Merge) -> Arrival:
    is_waiting = body.merge == "ask" and set_aside.has_grown(request)
    return Arrival(**dict(Me.from_orm(player)), is_guest_waiting=is_waiting)


def account_of(request: HttpRequest) -> Player:
    if isinstance(request.user, Player):
        return request.user
    raise HttpError(401, _("You are not signed in."))


def require_signed_out(request: HttpRequest) -> None:
    if request.user.is_authenticated:
        raise HttpError(409, _("You are already signed in."))
