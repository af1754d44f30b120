"""Decorators that the page views share."""

from collections.abc import Callable

from django.http import HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

View = Callable[..., HttpResponse]


def personal_page(view: View) -> View:
    """For a GET page that depends on the player. It is never cached, since Back would show it."""
    return require_safe(never_cache(view))


def interactive_page(view: View) -> View:
    """For a personal page whose scripts write to the API, and so need the CSRF cookie."""
    return personal_page(ensure_csrf_cookie(view))
