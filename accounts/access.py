"""Finds the player of a socket's session, and checks later that the session still holds."""

from collections.abc import Collection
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
    if player is None:
        return None
    guarded = tuple(getattr(player, field) for field in _GUARDED)
    return player, Access(str(request.session.session_key), player.pk, guarded)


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
