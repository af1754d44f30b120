"""Renews a player's cookies, and sets those that tell scripts who the player is."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts import tags
from accounts.guests import set_aside, visitor_cookie
from accounts.guests.merging import merge_waiting_guests
from accounts.models import Player
from accounts.players import MERGED_KEY, RENEWED_KEY, id_in

TAG_COOKIE, MERGED_COOKIE = tags.COOKIE, tags.MERGED_COOKIE

View = Callable[[HttpRequest], HttpResponse]


def keep_guests(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code >= 500:
            return response  # the session is not saved, and reading it could wait out an outage
        player_id = id_in(request.session)
        today = timezone.localdate().isoformat()
        # Writing the session renews its cookie, and once a day is enough.
        if player_id and request.session.get(RENEWED_KEY) != today:
            request.session[RENEWED_KEY] = today
            Player.objects.filter(pk=player_id).update(last_seen=timezone.now())
            merge_waiting_guests(int(player_id))
        if not request.session.modified:
            # Django would delete the cookie of an ended session. But before this response arrives,
            # a sign-in in another tab may have put a new session in that cookie.
            request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
        # Tags let scripts notice a change of player, and hide the earlier player's data.
        _set(request, response, TAG_COOKIE, tags.tag_of(player_id))
        _set(request, response, MERGED_COOKIE, tags.tag_of(request.session.get(MERGED_KEY)))
        _set(request, response, set_aside.COOKIE, set_aside.cookie_value(request), is_secret=True)
        if player_id:
            _set(request, response, visitor_cookie.COOKIE, "")
        elif _may_write_next(request, response) and not visitor_cookie.guest_username(request):
            _set(request, response, visitor_cookie.COOKIE, visitor_cookie.new_token())
        return response

    return middleware


def _may_write_next(request: HttpRequest, response: HttpResponse) -> bool:
    """Whether the response gives the browser a CSRF token, which it needs to make a guest."""
    is_due = request.META.get("CSRF_COOKIE_NEEDS_UPDATE", False)
    return bool(is_due) or settings.CSRF_COOKIE_NAME in response.cookies


def _set(
    request: HttpRequest, response: HttpResponse, cookie: str, value: str, is_secret: bool = False
) -> None:
    """An empty value deletes the cookie. An unchanged one is renewed along with the session."""
    if value != request.COOKIES.get(cookie, "") or (value and request.session.modified):
        response.set_cookie(
            cookie,
            value,
            max_age=settings.SESSION_COOKIE_AGE if value else 0,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=is_secret,
            samesite="Lax",
        )
