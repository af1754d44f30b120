"""Keeps a player's cookie alive, and tells scripts whose browser it is."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.merging import merge_waiting_guests
from accounts.models import Player
from accounts.players import GUEST_KEY, MERGED_KEY, RENEWED_KEY

TAG_COOKIE, MERGED_COOKIE = "player", "merged"

View = Callable[[HttpRequest], HttpResponse]


def keep_guests(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code >= 500:
            return response  # the session is not saved, and reading it could wait out an outage
        player_id = request.session.get(GUEST_KEY) or request.session.get(SESSION_KEY)
        today = timezone.localdate().isoformat()
        # Writing the session renews its cookie, and once a day is enough.
        if player_id and request.session.get(RENEWED_KEY) != today:
            request.session[RENEWED_KEY] = today
            Player.objects.filter(pk=player_id).update(last_seen=timezone.now())
            merge_waiting_guests(player_id)
        _tag_browser(request, response, TAG_COOKIE, player_id)
        _tag_browser(request, response, MERGED_COOKIE, request.session.get(MERGED_KEY))
        return response

    return middleware


def _tag_browser(
    request: HttpRequest, response: HttpResponse, cookie: str, player_id: int | str | None
) -> None:
    """Tells scripts when the player changes, so that none sees what was stored for another."""
    tag = salted_hmac(TAG_COOKIE, str(player_id)).hexdigest()[:16] if player_id else ""
    if tag != request.COOKIES.get(cookie, "") or (tag and request.session.modified):
        response.set_cookie(
            cookie,
            tag,
            max_age=settings.SESSION_COOKIE_AGE if tag else 0,
            secure=settings.SESSION_COOKIE_SECURE,
            samesite="Lax",
        )
