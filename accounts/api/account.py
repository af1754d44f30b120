"""Signing up, in and out, and an account's email address and password."""

from django.contrib.auth import logout
from django.http import HttpRequest
from ninja import Field, Schema

from accounts import players
from accounts.api.common import (
    REFUSALS,
    SIGNED_IN_ONLY,
    SIGNED_OUT_ONLY,
    Arrival,
    Me,
    Merge,
    Password,
    Text,
    account_of,
    arrival,
    require_signed_out,
)
from accounts.models import Player
from accounts.security import Problem, Router
from accounts.signin import credentials, mail, signing
from accounts.signin.mail import Delivery

router = Router(tags=["accounts"])


class Email(Schema):
    email: Text


class Credentials(Email):
    password: Text


class Entrance(Credentials, Merge):
    pass


class Key(Schema):
    key: Text = Field(description="The last part of the link in the letter.")


class Reset(Key, Merge):
    new_password: Text


class NewPassword(Password):
    new_password: Text


class Account(Email):
    is_confirmed: bool
    awaited_email: str | None = Field(description="The address whose link is yet to be opened.")


class Mailed(Schema):
    mail: Delivery = Field(description="`filed` if the site has no mail server.")


@router.post("/account", response={200: Mailed, **SIGNED_OUT_ONLY})
def sign_up(request: HttpRequest, body: Entrance) -> dict[str, str]:
    """Makes an account of the guest, signs in and mails a link. The CSRF token changes."""
    require_signed_out(request)
    signing.sign_up(request, **body.model_dump())
    return {"mail": mail.delivery(request)}


@router.get("/account", response={200: Account, 401: Problem})
def account(request: HttpRequest) -> dict[str, object]:
    """The signed-in player's email address."""
    player = account_of(request)
    return {
        "email": player.email,
        "is_confirmed": credentials.is_confirmed(player),
        "awaited_email": credentials.awaited_email(player),
    }


@router.post("/session", response={200: Arrival, **SIGNED_OUT_ONLY})
def sign_in(request: HttpRequest, body: Entrance) -> Arrival:
    """Signs in, and merges the browser's guest into the account. The CSRF token changes."""
    require_signed_out(request)
    return arrival(request, signing.sign_in(request, **body.model_dump()), body)


@router.delete("/session", response={200: dict[str, bool], 401: Problem})
def sign_out(request: HttpRequest) -> dict[str, bool]:
    """Leaves no player, or the guest who was set aside. A guest cannot sign out."""
    account_of(request)
    logout(request)
    players.current_player(request)
    return {"signed_out": True}


@router.put("/account/email", response={200: Mailed, **SIGNED_IN_ONLY})
def change_email(request: HttpRequest, body: Credentials) -> dict[str, str]:
    """Mails a link to a new address. A confirmed address stays until that link is opened."""
    player = account_of(request)
    signing.require_password(request, player, body.password)
    credentials.change_email(request, player, body.email)
    return {"mail": mail.delivery(request)}


@router.post("/account/email/link", response={200: Mailed, **SIGNED_IN_ONLY})
def send_confirmation_again(request: HttpRequest) -> dict[str, str]:
    """Mails another link to the address that is waiting to be confirmed."""
    credentials.send_confirmation(request, account_of(request))
    return {"mail": mail.delivery(request)}


@router.post("/account/email/confirmation", response={200: Email, 400: Problem})
def confirm_email(request: HttpRequest, body: Key) -> dict[str, str]:
    """Confirms an address, from any browser. It signs nobody in."""
    return {"email": credentials.confirm_email(request, body.key)}


@router.put("/account/password", response={200: Me, **SIGNED_IN_ONLY})
def change_password(request: HttpRequest, body: NewPassword) -> Player:
    """Changes the password, which signs every other browser out."""
    player = account_of(request)
    signing.require_password(request, player, body.password)
    credentials.change_password(request, player, body.new_password)
    return player


@router.post("/account/password/link", response={200: Mailed, **REFUSALS})
def ask_for_password_reset(request: HttpRequest, body: Email) -> dict[str, str]:
    """Mails a link for choosing a new password, if the address has an account."""
    credentials.ask_for_reset(request, body.email)
    return {"mail": mail.delivery(request)}


@router.post("/account/password/reset", response={200: Arrival, **REFUSALS})
def reset_password(request: HttpRequest, body: Reset) -> Arrival:
    """Sets the password, removes the passkeys, signs other browsers out and this one in."""
    player = credentials.reset_password(request, body.key, body.new_password, body.merge)
    return arrival(request, player, body)
