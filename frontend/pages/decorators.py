"""Says how the page views are cached: for one player, or for everyone."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

View = Callable[..., HttpResponse]

revalidated = cache_control(no_cache=True)


def for_everyone(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """Renders a page that does not depend on the player, and so can be stored for offline use."""
    response = render(request, template, context | {"is_for_everyone": True})
    response.is_same_for_everyone = True  # type: ignore[attr-defined]  # see `config.operations.server.response_cache`
    return response


def personal_page(view: View) -> View:
    """For a GET page that depends on the player. It is never cached, since Back would show it."""
    return require_safe(never_cache(view))


def interactive_page(view: View) -> View:
    """For a personal page whose scripts write to the API, and so need the CSRF cookie."""
    return personal_page(ensure_csrf_cookie(view))
