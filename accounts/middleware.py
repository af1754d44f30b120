"""Keeps a guest's cookie alive."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.models import Player
from accounts.players import GUEST_KEY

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
        return response

    return middleware
