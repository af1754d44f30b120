"""Who is playing, and what they are called."""

import secrets
from contextlib import suppress

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import SessionBase
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import limits
from accounts.models import Player
from accounts.names import clean_name
from accounts.signals import renamed

# A guest is noted in the session and not signed in, as signing in would change the CSRF token.
GUEST_KEY = "guest"


def identify(session: SessionBase, user: AbstractBaseUser | AnonymousUser) -> Player | None:
    """The browser's guest, else its signed-in player."""
    guest_id = session.get(GUEST_KEY)
    if guest_id and (guest := Player.objects.filter(pk=guest_id).first()):
        return guest
    return user if isinstance(user, Player) else None


def current_player(request: HttpRequest) -> Player | None:
    return identify(request.session, request.user)


def player_or_new_guest(request: HttpRequest) -> Player:
    if player := current_player(request):
        return player
    limits.spend("guests", limits.address_of(request))
    guest = create_guest()
    request.session[GUEST_KEY] = guest.pk
    return guest


def create_guest() -> Player:
    def attempt() -> Player:
        username = f"guest-{secrets.token_hex(8)}"
        return Player.objects.create(username=username, password=make_password(None), is_guest=True)

    # Another request may take the generated name at the same moment.
    with suppress(IntegrityError), transaction.atomic():
        return attempt()
    return attempt()


def rename(*, player: Player, name: str) -> None:
    """Raises `ValidationError` with the cause."""
    player.name = clean_name(name)
    try:
        with transaction.atomic():
            player.save(update_fields=["name", "name_key"])
            renamed.send(Player, player=player)
    except IntegrityError:
        player.refresh_from_db()
        raise ValidationError(_("That name is taken.")) from None
