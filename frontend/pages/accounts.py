"""The account page, and the pages for signing up and in. Their forms are sent to the API."""

from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, re_path, reverse
from django.utils.http import url_has_allowed_host_and_scheme

from accounts.guests import merge_choice
from accounts.players import current_guest, current_player, guests_set_aside
from accounts.signin import credentials, passkeys
from accounts.tags import tag_of
from frontend.pages.decorators import interactive_page


def _next(request: HttpRequest) -> str:
    wanted = request.GET.get("next", "")
    return wanted if wanted[:1] == "/" and url_has_allowed_host_and_scheme(wanted, None) else ""


def _page(request: HttpRequest, name: str, **context: Any) -> HttpResponse:
    context |= {"next": _next(request), "is_mail_filed": bool(settings.MAIL_FOLDER)}
    return render(request, f"accounts/{name}.html", {"player": current_player(request), **context})


@interactive_page
def account(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    waiting = next((guest.name for _session, guest in guests_set_aside(request)), "")
    if player is None or player.is_guest:
        return _page(request, "home", player=player, waiting_guest_name=waiting)
    return _page(
        request,
        "home",
        player=player,
        waiting_guest_name=waiting,
        has_account=True,
        is_confirmed=credentials.is_confirmed(player),
        awaited_email=credentials.awaited_email(player),
        passkeys=passkeys.owned_by(player),
    )


@interactive_page
def entrance(request: HttpRequest, name: str) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect(_next(request) or reverse("account"))
    return _page(request, name)


@interactive_page
def waiting_guest(request: HttpRequest) -> HttpResponse:
    """Asks whether the guest who was set aside last is the player."""
    player = current_player(request)
    guest = next((guest for _session, guest in guests_set_aside(request)), None)
    if player is None or guest is None:
        return redirect(_next(request) or reverse("account"))
    costs = merge_choice.costs(guest=guest, account=player)
    return _page(request, "waiting-guest", guest=guest, tag=tag_of(guest.pk), costs=costs)


@interactive_page
def forgot_password(request: HttpRequest) -> HttpResponse:
    return _page(request, "forgot")


@interactive_page
def confirm_email(request: HttpRequest, key: str) -> HttpResponse:
    """Asks to confirm an address. The link alone changes nothing, since mail scanners open it."""
    try:
        return _page(request, "confirm", key=key, email=credentials.email_to_confirm(key))
    except ValidationError as error:
        return _page(request, "confirm", problem=error.messages[0])


@interactive_page
def new_password(request: HttpRequest, uidb36: str, key: str) -> HttpResponse:
    key = f"{uidb36}-{key}"
    try:
        owner = credentials.owner_of_reset(key)
    except ValidationError as error:
        return _page(request, "forgot", problem=error.messages[0])
    guest = current_guest(request)
    costs = merge_choice.costs(guest=guest, account=owner) if guest else []
    return _page(request, "new-password", key=key, owner=owner, costs=costs)


# allauth finds the links that it mails by the last two names.
urlpatterns = [
    path("account/", account, name="account"),
    path("account/sign-in/", entrance, {"name": "sign-in"}, name="sign-in"),
    path("account/sign-up/", entrance, {"name": "sign-up"}, name="sign-up"),
    path("account/guest/", waiting_guest, name="waiting-guest"),
    path("account/password/", forgot_password, name="forgot-password"),
    re_path(
        r"^account/password/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>[-\w]+)/$",
        new_password,
        name="account_reset_password_from_key",
    ),
    re_path(r"^account/email/(?P<key>[-:\w]+)/$", confirm_email, name="account_confirm_email"),
]
