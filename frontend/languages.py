"""Middleware that picks the language: a page's from its URL, the API's from a header."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import Resolver404, resolve, translate_url
from django.utils import translation
from django.utils.cache import add_never_cache_headers

View = Callable[[HttpRequest], HttpResponse]

SWITCH = "language"


def choose_language(get_response: View) -> View:
    """Activates the language, and redirects from English URLs if another is preferred."""

    def middleware(request: HttpRequest) -> HttpResponse:
        in_path = translation.get_language_from_path(request.path_info)
        if request.path_info.startswith("/api/"):
            # Not the cookie: a page asks for its own language.
            in_path = translation.get_language_from_path(f"/{request.headers.get('X-Language')}/")
        language = in_path or settings.LANGUAGE_CODE
        with translation.override(language):
            response = _redirect(request, in_path) or get_response(request)
            response.headers.setdefault("Content-Language", language)
        return response

    return middleware


def _redirect(request: HttpRequest, in_path: str | None) -> HttpResponse | None:
    # The service worker stores pages under the addresses that it asks for.
    if request.method != "GET" or "X-Offline-Copy" in request.headers or not _is_page(request):
        return None
    query = request.GET.copy()
    chosen = (
        request.GET.get(SWITCH) if request.GET.get(SWITCH) in dict(settings.LANGUAGES) else None
    )
    wanted = chosen or in_path or translation.get_language_from_request(request)
    if not chosen and wanted == translation.get_language():
        return None
    query.pop(SWITCH, None)
    path = translate_url(request.path, wanted)
    response = HttpResponseRedirect(f"{path}?{query.urlencode()}" if query else path)
    add_never_cache_headers(response)
    if chosen:
        age = settings.SESSION_COOKIE_AGE
        response.set_cookie(settings.LANGUAGE_COOKIE_NAME, chosen, max_age=age, samesite="Lax")
    return response


def _is_page(request: HttpRequest) -> bool:
    try:
        return resolve(request.path_info).func.__module__.startswith("frontend.pages")
    except Resolver404:
        return False
