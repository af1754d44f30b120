"""An account's email address and password, and the links that are mailed for them."""

from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.forms import AddEmailForm, ResetPasswordForm, UserTokenForm
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import filter_users_by_email
from allauth.mfa.models import Authenticator
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.guests.merge_choice import Choice
from accounts.models import Player
from accounts.signin import mail
from accounts.signin.adapters import forget_wrong_passwords, spend
from accounts.signin.signing import log_in, validate


def is_confirmed(player: Player) -> bool:
    return bool(_addresses(player).filter(email=player.email.lower(), verified=True).exists())


def awaited_email(player: Player) -> str | None:
    """The address whose link has yet to be opened: a new one, or else the present one."""
    new = _addresses(player).filter(verified=False).exclude(email=player.email.lower()).last()
    return str(new.email) if new else None if is_confirmed(player) else player.email or None


def send_confirmation(request: HttpRequest, player: Player) -> None:
    email = awaited_email(player)
    if email is None:
        raise ValidationError(_("There is no address to confirm."))
    spend(request, "confirm_email", email)
    EmailAddress.objects.add_email(request, player, email).send_confirmation(request)


def email_to_confirm(key: str) -> str:
    return str(_confirmation(key).email_address.email)


def confirm_email(request: HttpRequest, key: str) -> str:
    confirmation = _confirmation(key)
    try:
        with mail.after_the_block(request), transaction.atomic():
            address = confirmation.confirm(request)
    except IntegrityError:
        address = None
    if address is None:
        raise get_adapter().validation_error("email_taken")
    return str(address.email)


def change_email(request: HttpRequest, player: Player, email: str) -> None:
    """Starts a change of address. A confirmed one stays until the new one is confirmed."""
    spend(request, "manage_email")
    email = validate(AddEmailForm(player, {"email": email})).cleaned_data["email"]
    if filter_users_by_email(email):
        raise get_adapter().validation_error("email_taken")
    spend(request, "confirm_email", email)
    try:
        with transaction.atomic():
            is_replaced = not is_confirmed(player)
            _addresses(player).filter(**{} if is_replaced else {"verified": False}).delete()
            address = EmailAddress.objects.create(user=player, email=email, primary=is_replaced)
            if is_replaced:
                player.email = email
                player.save(update_fields=["email"])
    except IntegrityError:
        raise get_adapter().validation_error("email_taken") from None
    address.send_confirmation(request)


def change_password(request: HttpRequest, player: Player, password: str) -> None:
    """Signs every other browser out."""
    _set_password(player, password)
    player.save(update_fields=["password"])
    update_session_auth_hash(request, player)


def ask_for_reset(request: HttpRequest, email: str) -> None:
    form = validate(ResetPasswordForm({"email": email}))
    email = form.cleaned_data["email"].lower()
    spend(request, "reset_password", email)
    # Not to a new address that is still unconfirmed, which may be a stranger's.
    form.users = [user for user in form.users if user.email.lower() == email]
    form.save(request)


def owner_of_reset(key: str) -> Player:
    uid, _, token = key.partition("-")
    form = UserTokenForm({"uidb36": uid, "key": token})
    if not form.is_valid():
        raise get_adapter().validation_error("invalid_password_reset")
    player: Player = form.reset_user
    return player


def reset_password(request: HttpRequest, key: str, password: str, merge: Choice = "yes") -> Player:
    """Sets the password, removes passkeys and pending addresses, and signs in."""
    spend(request, "reset_password_from_key")
    player = owner_of_reset(key)
    _set_password(player, password)
    with transaction.atomic():
        player.save(update_fields=["password"])
        Authenticator.objects.filter(user=player).delete()
        _addresses(player).exclude(email=player.email.lower()).delete()
        for address in _addresses(player):
            address.set_verified()  # the link reached it
        log_in(request, player, merge)
    forget_wrong_passwords(request, player)
    return player


def _confirmation(key: str) -> Any:
    confirmation = EmailConfirmationHMAC.from_key(key)
    if confirmation is None:
        raise get_adapter().validation_error("invalid_password_reset")
    return confirmation


def _set_password(player: Player, password: str) -> None:
    validate_password(password, player)
    player.set_password(password)


def _addresses(player: Player) -> QuerySet[Any]:
    addresses: QuerySet[Any] = EmailAddress.objects.filter(user=player).order_by("pk")
    return addresses
