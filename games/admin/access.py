"""Keeps banned staff out of the admin, and gives every refusal a page with a way back."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from accounts.roles import is_suspended
from games.admin.pages import actor, page

View = Callable[..., HttpResponse]


def guard_every_page() -> None:
    """Every page of the admin, Django's own too, is wrapped by `admin_view`."""
    admin_view = admin.site.admin_view

    def guarded_view(view: View, cacheable: bool = False) -> View:
        return admin_view(view if view == admin.site.logout else _guarded(view), cacheable)

    admin.site.admin_view = guarded_view  # type: ignore[method-assign,assignment]


def _guarded(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if is_suspended(actor(request)):
            cause = "You are banned, so the desk is closed to you until the ban is lifted."
            return _refusal(request, cause, available_apps=[], is_banned=True)
        try:
            return view(request, *args, **kwargs)
        except PermissionDenied as error:
            return _refusal(request, str(error) or "Your role does not allow that.")

    return guarded


def _refusal(request: HttpRequest, cause: str, **more: Any) -> HttpResponse:
    response = page(request, "refused", title="Not allowed", cause=cause, **more)
    response.status_code = 403
    return response
