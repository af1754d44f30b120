"""The account page, and the pages for signing up and in. Their forms are sent to the API."""

from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, re_path, reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts import credentials, passkeys
from accounts.players import current_player


def _page(request: HttpRequest, name: str, **context: Any) -> HttpResponse:
    wanted = request.GET.get("next", "")
    is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    context |= {"next": wanted if is_ours else "", "is_mail_filed": bool(settings.MAIL_FOLDER)}
    return render(request, f"account/{name}.html", {"player": current_player(request), **context})


@require_safe
@never_cache
@ensure_csrf_cookie
def account(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player is None or player.is_guest:
        return _page(request, "home", player=player)
    return _page(
        request,
        "home",
        player=player,
        has_account=True,
        is_confirmed=credentials.is_confirmed(player),
        awaited_email=credentials.awaited_email(player),
        passkeys=passkeys.owned_by(player),
    )


@require_safe
@never_cache
@ensure_csrf_cookie
def entrance(request: HttpRequest, name: str) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect(reverse("account"))
    return _page(request, name)


@require_safe
@never_cache
@ensure_csrf_cookie
def mailed_link(request: HttpRequest, name: str, key: str = "") -> HttpResponse:
    """Opening a link changes nothing, since mail scanners open them too."""
    return _page(request, name, key=key)


@require_safe
@never_cache
@ensure_csrf_cookie
def new_password(request: HttpRequest, uidb36: str, key: str) -> HttpResponse:
    key = f"{uidb36}-{key}"
    try:
        return _page(request, "new-password", key=key, owner=credentials.owner_of_reset(key))
    except ValidationError as error:
        return _page(request, "forgot", problem=error.messages[0])


# allauth finds the links that it mails by the last two names.
urlpatterns = [
    path("account/", account, name="account"),
    path("account/sign-in/", entrance, {"name": "sign-in"}, name="sign-in"),
    path("account/sign-up/", entrance, {"name": "sign-up"}, name="sign-up"),
    path("account/password/", mailed_link, {"name": "forgot"}, name="forgot-password"),
    re_path(
        r"^account/password/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>[-\w]+)/$",
        new_password,
        name="account_reset_password_from_key",
    ),
    re_path(
        r"^account/email/(?P<key>[-:\w]+)/$",
        mailed_link,
        {"name": "confirm"},
        name="account_confirm_email",
    ),
]
