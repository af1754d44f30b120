"""Keeps a guest's cookie alive."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import Player
from accounts.players import GUEST_KEY

TAG_COOKIE = "player"

View = Callable[[HttpRequest], HttpResponse]


def keep_guests(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        guest_id = request.session.get(GUEST_KEY)
        response = get_response(request)
        today = timezone.localdate().isoformat()
        # Writing the session renews its cookie. Once a day is enough, and once after signing
        # out of the admin, which empties the session.
        if guest_id and request.session.get("renewed") != today:
            request.session.setdefault(GUEST_KEY, guest_id)
            request.session["renewed"] = today
            Player.objects.filter(pk=guest_id).update(last_seen=timezone.now())
        _tag_browser(request, response)
        return response

    return middleware


def _tag_browser(request: HttpRequest, response: HttpResponse) -> None:
    """Tells scripts when the player changes, so that none sees what was stored for another."""
    player_id = request.session.get(GUEST_KEY) or request.session.get(SESSION_KEY)
    tag = salted_hmac(TAG_COOKIE, str(player_id)).hexdigest()[:16] if player_id else ""
    if tag != request.COOKIES.get(TAG_COOKIE, "") or (tag and request.session.modified):
        response.set_cookie(
            TAG_COOKIE,
            tag,
            max_age=settings.SESSION_COOKIE_AGE if tag else 0,
            secure=settings.SESSION_COOKIE_SECURE,
            samesite="Lax",
        )
