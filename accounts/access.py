"""Finds the player of a socket's session, and checks later that the session still holds."""

from collections.abc import Collection, Sequence
from itertools import islice
from typing import NamedTuple

from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.http import HttpRequest
from django.utils import timezone

from accounts import players
from accounts.guests import set_aside
from accounts.models import Player

# A change in any of these fields can end a session whose row still exists.
_GUARDED = "password", "last_transfer", "is_active"
_AT_ONCE = 900


class Access(NamedTuple):
    session_key: str
    player_id: int
    guarded: tuple[object, ...]


def look_up(session_key: str | None) -> tuple[Player, Access] | None:
    request = HttpRequest()
    request.session = set_aside.open_session(session_key)
    player = players.identify(request.session, get_user(request))
    return (player, _access(str(request.session.session_key), player)) if player else None


def look_up_all(keys: Sequence[str | None]) -> list[tuple[Player, Access] | None]:
    """As `look_up` for each key, but with two queries for all the guests who have not moved."""
    rows = Session.objects.filter(pk__in=[key for key in keys if key and key.isalnum()])
    live = rows.filter(expire_date__gt=timezone.now()).values_list("pk", "session_data")
    sessions = {key: set_aside.open_session().decode(data) for key, data in live}
    ids = [session.get(players.GUEST_KEY) for session in sessions.values()]
    guests = Player.objects.filter(is_guest=True).in_bulk(list(filter(None, ids)))
    found: dict[str | None, tuple[Player, Access] | None] = {}
    for key, session in sessions.items():
        guest = guests.get(session.get(players.GUEST_KEY))
        if guest and guest.last_transfer == session.get(players.TRANSFER_KEY, 0):
            found[key] = guest, _access(key, guest)
        else:
            found[key] = look_up(key)
    return [found.get(key) for key in keys]


def _access(session_key: str, player: Player) -> Access:
    return Access(session_key, player.pk, tuple(getattr(player, field) for field in _GUARDED))


def review(accesses: Collection[Access]) -> dict[Access, Access | None]:
    """Returns the accesses that have changed, each with its replacement, or None if it ended."""
    changed: dict[Access, Access | None] = {}
    left = iter(accesses)
    while some := list(islice(left, _AT_ONCE)):
        sessions = Session.objects.filter(pk__in=[access.session_key for access in some])
        keys = set(sessions.filter(expire_date__gt=timezone.now()).values_list("pk", flat=True))
        owners = Player.objects.filter(pk__in=[access.player_id for access in some])
        guarded = {row[0]: row[1:] for row in owners.values_list("pk", *_GUARDED)}
        for access in some:
            if access.session_key not in keys or guarded.get(access.player_id) != access.guarded:
                changed[access] = _renewed(access)
    return changed


def _renewed(old: Access) -> Access | None:
    """The access that replaces this one if its guest has signed up or been merged, else None."""
    found = look_up(cache.get(players.SUCCESSOR_KEY.format(old.session_key), old.session_key))
    if found is None:
        return None
    new = found[1]
    merged = set_aside.open_session(new.session_key).get(players.MERGED_KEY)
    return new if old.player_id in (new.player_id, merged) else None
