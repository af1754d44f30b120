"""Keeps guests and signed-in players when the restored site has another secret key."""

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session

from accounts.models import Player

_AT_A_TIME = 500


def sign_anew(old_key: str) -> None:
    """Signs every session with the present key. Cookies hold only session ids, and stay valid."""
    fallbacks, settings.SECRET_KEY_FALLBACKS = settings.SECRET_KEY_FALLBACKS, [old_key]
    try:
        last = ""
        while some := list(Session.objects.filter(pk__gt=last).order_by("pk")[:_AT_A_TIME]):
            _sign(some)
            last = some[-1].pk
    finally:
        settings.SECRET_KEY_FALLBACKS = fallbacks


def _sign(sessions: list[Session]) -> None:
    store = SessionStore()
    contents = [store.decode(session.session_data) for session in sessions]
    players = Player.objects.in_bulk({int(data.get(SESSION_KEY, 0)) for data in contents})
    for session, data in zip(sessions, contents, strict=True):
        player = players.get(int(data.get(SESSION_KEY, 0)))
        # A session that a new password has ended stays ended.
        if player and data.get(HASH_SESSION_KEY) in [*player.get_session_auth_fallback_hash()]:
            data[HASH_SESSION_KEY] = player.get_session_auth_hash()
        session.session_data = store.encode(data)
    Session.objects.bulk_update(sessions, ["session_data"])
