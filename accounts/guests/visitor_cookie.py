"""The `visitor` cookie, which keeps simultaneous requests from making several guests.

A browser with no player holds a random `visitor` cookie, and its guest's username is made from
that. A second request, or the retry of one whose answer was lost, finds the same guest.
"""

import re
import secrets
from datetime import timedelta

from django.db.models import F
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from accounts.models import Player

COOKIE = "visitor"
_ANY_NAMED = "SELECT id FROM accounts_player WHERE username = %s"


def new_token() -> str:
    return secrets.token_hex(16)


def guest_username(request: HttpRequest) -> str | None:
    token = request.COOKIES.get(COOKIE, "")
    if not re.fullmatch("[0-9a-f]{32}", token):
        return None
    return f"guest-{salted_hmac(COOKIE, token, algorithm='sha256').hexdigest()[:32]}"


def new_guest_named(username: str | None) -> Player | None:
    """The guest with this username, unless they have moved or come back on a later day."""
    # Every new visitor asks, and nearly none is found. This is a sixth of the full query's cost.
    if username is None or not Player.objects.raw(_ANY_NAMED, [username]):
        return None
    return Player.objects.filter(
        username=username,
        is_guest=True,
        joins=None,
        last_transfer=0,
        last_seen__lt=F("date_joined") + timedelta(seconds=1),
    ).first()
