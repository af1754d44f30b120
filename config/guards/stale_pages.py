"""Refuses what a page sends after the browser has become another player's."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts.players import current_player
from accounts.site_name import site_name
from accounts.tags import NOBODY, tag_of
from config.guards.refusals import SAFE_METHODS, form_field, refuse

View = Callable[[HttpRequest], HttpResponse]


def require_shown_player(get_response: View) -> View:
    """The `X-Player` header, or a form's `as_player`, lists the tags that the page may act for."""

    def middleware(request: HttpRequest) -> HttpResponse:
        shown = request.headers.get("X-Player", "")
        if request.method not in SAFE_METHODS:
            shown = shown or form_field(request, "as_player")
        if shown:
            player = current_player(request)
            if (tag_of(player.pk) if player else NOBODY) not in shown.split():
                detail = _explain(player.name if player else None)
                return refuse(request, 409, "player_changed", detail)
        return get_response(request)

    return middleware


def _explain(name: str | None) -> str:
    if name:
        return _("This browser now plays as %(name)s, so nothing was done.") % {"name": name}
    return _(
        "Your session has ended, so nothing was done. If you have an account, sign in: your"
        " history is there."
    )


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if settings.CSRF_COOKIE_NAME in request.COOKIES:
        detail = _("The page was out of date, so nothing was done. Open it again, and retry.")
    else:
        detail = _(
            "%(site)s needs cookies to keep your games. Allow them for this site, and reload."
        ) % {"site": site_name()}
    return refuse(request, 403, "csrf", detail)
