"""Passkeys: a way to sign in without the password, and not a second step after it."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from allauth.mfa.adapter import get_adapter
from allauth.mfa.models import Authenticator
from allauth.mfa.webauthn.forms import AddWebAuthnForm, LoginWebAuthnForm
from allauth.mfa.webauthn.internal import auth
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.guests.merge_choice import Choice
from accounts.models import Player
from accounts.signin.adapters import spend
from accounts.signin.signing import log_in, validate

MOST = 20
# The player who gave their password to add a passkey. allauth's challenge does not record that.
_ADDING_KEY = "adding_passkey"


def owned_by(player: Player) -> QuerySet[Any]:
    passkeys: QuerySet[Any] = Authenticator.objects.filter(user=player).order_by("pk")
    return passkeys


def begin_adding(request: HttpRequest, player: Player) -> dict[str, Any]:
    if owned_by(player).count() >= MOST:
        raise ValidationError(_("You have as many passkeys as there is room for. Remove one."))
    request.session[_ADDING_KEY] = player.pk
    return dict(auth.begin_registration(player, passwordless=True)["publicKey"])


def add(request: HttpRequest, player: Player, *, name: str, credential: dict[str, Any]) -> None:
    if request.session.pop(_ADDING_KEY, None) != player.pk:
        raise get_adapter().validation_error("incorrect_code")
    fields = {"name": name, "credential": credential, "passwordless": True}
    with _refusing_garbage():
        form = validate(AddWebAuthnForm(fields, user=player))
    auth.WebAuthn.add(player, form.cleaned_data["name"], credential)


def begin_signing_in(request: HttpRequest) -> dict[str, Any]:
    spend(request, "login")
    request.session.pop(_ADDING_KEY, None)
    return dict(auth.begin_authentication()["publicKey"])


def sign_in(request: HttpRequest, credential: dict[str, Any], merge: Choice = "yes") -> Player:
    spend(request, "login")
    with _refusing_garbage():
        passkey = validate(LoginWebAuthnForm({"credential": credential})).cleaned_data["credential"]
    passkey.record_usage()
    player: Player = passkey.user
    log_in(request, player, merge)
    return player


@contextmanager
def _refusing_garbage() -> Iterator[None]:
    """Turns fido2's many errors for a malformed credential into one `ValidationError`."""
    try:
        yield
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError, struct.error):
        raise get_adapter().validation_error("incorrect_code") from None
