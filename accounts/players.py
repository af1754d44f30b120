"""Who is playing, and what they are called."""

import secrets
from contextlib import suppress
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import SessionBase
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import limits
from accounts.likeness import looks_official
from accounts.merging import merge, merge_waiting_guests
from accounts.models import Player
from accounts.names import clean_name
from accounts.signals import renamed, visibility_changed

# A guest is noted in the session and not signed in, as signing in would change the CSRF token.
GUEST_KEY = "guest"
# The id of the code that brought the guest here. A later one takes the guest elsewhere.
TRANSFER_KEY = "guest_transfer"
# The day on which the cookie and `last_seen` were last renewed.
RENEWED_KEY = "renewed"
# The last guest that was merged in this browser, where games of theirs may be waiting to be sent.
MERGED_KEY = "merged_guest"


def identify(session: SessionBase, user: AbstractBaseUser | AnonymousUser) -> Player | None:
    """The browser's guest, else its signed-in player."""
    return guest_of(session) or (user if isinstance(user, Player) else None)


def guest_of(session: SessionBase) -> Player | None:
    if GUEST_KEY not in session:
        return None
    transfer = session.get(TRANSFER_KEY, 0)
    held = Player.objects.filter(pk=session[GUEST_KEY], is_guest=True, last_transfer__lte=transfer)
    guest = held.first()
    # Only now does the old browser lose the guest: the answer to the code might never have come.
    if guest and guest.last_transfer < transfer:
        held.update(last_transfer=transfer)
        guest.last_transfer = transfer
    return guest


def hold_guest(session: SessionBase, guest: Player, transfer: int = 0) -> None:
    # Left by a deleted account, it would make the next sign-in empty the session.
    session.pop(SESSION_KEY, None)
    session.update({GUEST_KEY: guest.pk, TRANSFER_KEY: transfer})


def absorb_guest(session: SessionBase, player: Player) -> None:
    """Merges the browser's guest, if it has one, into the player who takes its place."""
    if guest := guest_of(session):
        merge(guest=guest, into=player)
        session[MERGED_KEY] = guest.pk
    session.pop(GUEST_KEY, None)
    session.pop(TRANSFER_KEY, None)


def take_guest_in(request: HttpRequest, user: Player, **kwargs: Any) -> None:
    """Receives every sign-in, by whatever way."""
    absorb_guest(request.session, user)
    merge_waiting_guests(user.pk)


def current_player(request: HttpRequest) -> Player | None:
    return identify(request.session, request.user)


def player_or_new_guest(request: HttpRequest) -> Player:
    if player := current_player(request):
        return player
    limits.spend("guests", limits.address_of(request))
    guest = create_guest()
    hold_guest(request.session, guest)
    request.session[RENEWED_KEY] = timezone.localdate().isoformat()
    return guest


def create_guest() -> Player:
    def attempt() -> Player:
        username = f"guest-{secrets.token_hex(8)}"
        return Player.objects.create(
            username=username, password=UNUSABLE_PASSWORD_PREFIX, is_guest=True
        )

    # Another request may take the generated name at the same moment.
    with suppress(IntegrityError), transaction.atomic():
        return attempt()
    return attempt()


def rename(*, player: Player, name: str) -> None:
    """Raises `ValidationError` with the cause."""
    name = clean_name(name)
    if looks_official(name) and not player.is_staff:
        raise ValidationError(_("That name could be taken for one of the site’s staff."))
    limits.spend("renames", player.pk)
    player.name = name
    try:
        with transaction.atomic():
            player.save(update_fields=["name", "name_key"])
            renamed.send(Player, player=player)
    except IntegrityError:
        player.refresh_from_db()
        raise ValidationError(_("That name is taken, or looks too like one that is.")) from None


@transaction.atomic
def set_hidden(*, player: Player, is_hidden: bool) -> None:
    player.is_hidden = is_hidden
    if Player.objects.filter(pk=player.pk, is_hidden=not is_hidden).update(is_hidden=is_hidden):
        visibility_changed.send(Player, player=player)
