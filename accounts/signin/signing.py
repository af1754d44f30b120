"""Signing up and in, and what becomes of the browser's guest."""

import secrets
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.forms import LoginForm, SignupForm
from allauth.account.models import EmailAddress
from django import forms
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import players
from accounts.guests import merge_choice
from accounts.guests.merge_choice import Choice
from accounts.limits import LimitError
from accounts.models import Player
from accounts.signals import visibility_changed
from accounts.signin.adapters import WAIT_SECONDS, spend


def validate(form: forms.BaseForm) -> Any:
    """The form, if it is valid. Else raises its first error."""
    for errors in form.errors.as_data().values():
        raise _as_limit(errors[0])
    return form


def sign_up(request: HttpRequest, *, email: str, password: str, merge: Choice = "yes") -> Player:
    """Turns the guest's own row into an account, so that its name, history and sockets remain."""
    spend(request, "signup")
    # An address that someone has only asked to change to is not theirs to block.
    email = email.strip().lower()
    EmailAddress.objects.filter(email=email, verified=False).exclude(user__email=email).delete()
    validate(SignupForm({"email": email, "password1": password}))
    hashed = make_password(password)  # slow, so before any lock is taken
    if merge == "no" and players.current_guest(request):
        players.set_guest_aside(request)
    try:
        with transaction.atomic():
            guest = players.current_guest(request) or players.create_guest()
            if not Player.objects.filter(pk=guest.pk, is_guest=True).update(
                is_guest=False,
                joins=None,
                username=f"player-{secrets.token_hex(8)}",
                email=email,
                password=hashed,
            ):
                raise ValidationError(_("You are already signed in."))
            player = Player.objects.get(pk=guest.pk)
            address = EmailAddress.objects.create(user=player, email=email, primary=True)
            visibility_changed.send(Player, player=player, was_guest=True)
            get_adapter(request).login(request, player)
    except IntegrityError:
        raise get_adapter().validation_error("email_taken") from None
    address.send_confirmation(request, signup=True)
    return player


def sign_in(request: HttpRequest, *, email: str, password: str, merge: Choice = "yes") -> Player:
    spend(request, "login")
    player: Player = validate(
        LoginForm({"login": email, "password": password}, request=request)
    ).user
    log_in(request, player, merge)
    return player


@transaction.atomic
def log_in(request: HttpRequest, player: Player, merge: Choice = "yes") -> None:
    """Signs in and merges in one transaction, so that a failed merge does not lose the guest."""
    if not player.is_active:
        raise get_adapter().validation_error("account_inactive")
    merge_choice.apply(request, merge, player)
    get_adapter(request).login(request, player)
    player.refresh_from_db()


def require_password(request: HttpRequest, player: Player, password: str) -> None:
    """Checks the password before a sensitive change. Wrong guesses count as at sign-in."""
    try:
        is_right = get_adapter(request).reauthenticate(player, password)
    except ValidationError as error:
        raise _as_limit(error) from None
    if not is_right:
        raise ValidationError(_("The password is wrong."))


def _as_limit(error: ValidationError) -> Exception:
    is_limit = error.code == "too_many_login_attempts"
    return LimitError("login_failed", WAIT_SECONDS) if is_limit else error
