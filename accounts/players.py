"""Who is playing, and what they are called."""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import SessionBase
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import limits
from accounts.guests import set_aside, visitor_cookie
from accounts.guests.merging import merge, merge_waiting_guests
from accounts.likeness import looks_like_a_bot, looks_official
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
# In the cache: the session that a sign-in put in place of this one. Open sockets follow it.
SUCCESSOR_KEY = "successor:{}"
_SUCCESSOR_SECONDS = 600
# In a request: its cookies have been searched for a guest, and there is none to bring back.
_SEARCHED = "kabale.searched_for_guest"
# Nearly every request asks this, and Django takes longer to write a query than to run it.
_HELD_GUEST = "SELECT * FROM accounts_player WHERE id = %s AND is_guest AND last_transfer <= %s"


def identify(session: SessionBase, user: AbstractBaseUser | AnonymousUser) -> Player | None:
    """The browser's guest, else its signed-in player."""
    return guest_of(session) or (user if isinstance(user, Player) else None)


def id_in(session: SessionBase) -> int | str | None:
    """The id of the session's player, without a check that the session still holds them."""
    found: int | str | None = session.get(GUEST_KEY) or session.get(SESSION_KEY)
    return found


def guest_of(session: SessionBase) -> Player | None:
    if GUEST_KEY not in session:
        return None
    transfer = session.get(TRANSFER_KEY, 0)
    guest = next(iter(Player.objects.raw(_HELD_GUEST, [session[GUEST_KEY], transfer])), None)
    # After a transfer, the old browser keeps the guest until the new one first uses its session.
    if guest and guest.last_transfer < transfer:
        Player.objects.filter(pk=guest.pk, last_transfer__lt=transfer).update(
            last_transfer=transfer
        )
        guest.last_transfer = transfer
    return guest


def hold_guest(session: SessionBase, guest: Player, transfer: int = 0) -> None:
    # Left by a deleted account, it would make the next sign-in empty the session.
    session.pop(SESSION_KEY, None)
    session.update({GUEST_KEY: guest.pk, TRANSFER_KEY: transfer})


def absorb_guest(session: SessionBase, player: Player) -> None:
    """Merges the browser's guest, if it has one, into the player who takes its place."""
    if guest := guest_of(session):
        merge_in_browser(session, guest=guest, into=player)
    session.pop(GUEST_KEY, None)
    session.pop(TRANSFER_KEY, None)


def merge_in_browser(session: SessionBase, *, guest: Player, into: Player) -> None:
    merge(guest=guest, into=into)
    session[MERGED_KEY] = guest.pk


def take_guest_in(request: HttpRequest, user: Player, **kwargs: Any) -> None:
    """Receives every sign-in, by whatever way."""
    had_guest = GUEST_KEY in request.session
    absorb_guest(request.session, user)
    merge_waiting_guests(user.pk)
    if had_guest and (old_key := request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")).isalnum():
        request.session.save()
        cache.set(SUCCESSOR_KEY.format(old_key), request.session.session_key, _SUCCESSOR_SECONDS)


def set_guest_aside(request: HttpRequest) -> None:
    """Goes on in a new session. The guest's own stays whole, in case the answer is lost."""
    set_aside.add(request, request.session)
    request.session = set_aside.open_session()
    request.META[_SEARCHED] = True


def guests_set_aside(request: HttpRequest) -> Iterator[tuple[SessionBase, Player]]:
    """The latest first, each with its session."""
    for key in set_aside.keys(request):
        session = set_aside.open_session(key)
        if guest := guest_of(session):
            yield session, guest
        else:
            set_aside.remove(request, key)


def current_player(request: HttpRequest) -> Player | None:
    return identify(request.session, request.user) or _bring_guest_back(request)


def current_guest(request: HttpRequest) -> Player | None:
    player = current_player(request)
    return player if player and player.is_guest else None


def _bring_guest_back(request: HttpRequest) -> Player | None:
    """Finds a guest that was set aside, or whose session cookie never reached the browser."""
    if request.META.get(_SEARCHED):
        return None
    request.META[_SEARCHED] = True
    # A player who has moved or is deleted must not stay in the browser's tag.
    for key in (GUEST_KEY, SESSION_KEY):
        request.session.pop(key, None)
    for session, guest in guests_set_aside(request):
        set_aside.remove(request, str(session.session_key))
        request.session, session.modified = session, True
        return guest
    if missed := visitor_cookie.new_guest_named(visitor_cookie.guest_username(request)):
        hold_new_guest(request.session, missed)
    return missed


def player_or_new_guest(request: HttpRequest) -> Player:
    if player := current_player(request):
        return player
    limits.spend("guests", limits.address_of(request))
    return new_guest(request)


def new_guest(request: HttpRequest) -> Player:
    """The caller has checked the limit on new guests."""
    guest = create_guest(visitor_cookie.guest_username(request))
    hold_new_guest(request.session, guest)
    return guest


def hold_new_guest(session: SessionBase, guest: Player) -> None:
    hold_guest(session, guest)
    session[RENEWED_KEY] = timezone.localdate().isoformat()


def unsaved_guest(username: str | None) -> Player:
    username = username or f"guest-{secrets.token_hex(8)}"
    return Player(username=username, password=UNUSABLE_PASSWORD_PREFIX, is_guest=True)


def create_guest(username: str | None = None) -> Player:
    """If another request of the same browser has just made that `username`, gives that guest."""

    def attempt(username: str | None) -> Player:
        guest = unsaved_guest(username)
        guest.save()
        return guest

    # Another request may also take the generated name at the same moment.
    with suppress(IntegrityError), transaction.atomic():
        return attempt(username)
    if twin := visitor_cookie.new_guest_named(username):
        return twin
    return attempt(None if Player.objects.filter(username=username).exists() else username)


def rename(*, player: Player, name: str) -> None:
    """Checks and sets a name that the player chose. Raises `ValidationError` with the cause."""
    name = clean_name(name)
    if looks_official(name) and not player.is_staff:
        raise ValidationError(_("That name could be taken for one of the site’s staff."))
    if looks_like_a_bot(name):
        raise ValidationError(_("That name could be taken for one of the site’s bots."))
    limits.spend("renames", player.pk)
    if not set_name(player, name):
        raise ValidationError(_("That name is taken, or looks too like one that is."))


def set_name(player: Player, name: str) -> bool:
    """Stores and announces a name, whoever chose it. Returns False if it is taken."""
    player.name = name
    try:
        with transaction.atomic():
            player.save(update_fields=["name", "name_key"])
            renamed.send(Player, player=player)
    except IntegrityError:
        player.refresh_from_db()
        return False
    return True


@transaction.atomic
def set_hidden(*, player: Player, is_hidden: bool) -> None:
    player.is_hidden = is_hidden
    if Player.objects.filter(pk=player.pk, is_hidden=not is_hidden).update(is_hidden=is_hidden):
        visibility_changed.send(Player, player=player)
