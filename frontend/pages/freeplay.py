"""The free-play, statistics and offline pages. They are the same for everyone, and so cacheable."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from frontend.game_catalogue import catalogue
from frontend.pages.decorators import for_everyone, revalidated
from frontend.pages.table import table_context
from frontend.previews.posters import shared_free_win
from games.engine.numbers import LAST_NUMBER
from games.freeplay.deals import NUMBERED_GAME


@require_safe
@revalidated
@ensure_csrf_cookie
def free_play(request: HttpRequest, game: str) -> HttpResponse:
    last_number = LAST_NUMBER if game == NUMBERED_GAME else None
    shared = shared_free_win(game, request.GET["by"]) if "by" in request.GET else None
    context = table_context(game) | {"last_number": last_number, "shared": shared}
    return for_everyone(request, "freeplay/free.html", context)


@require_safe
@revalidated
def statistics(request: HttpRequest) -> HttpResponse:
    return for_everyone(request, "freeplay/statistics.html", {"games": catalogue()})


@require_safe
@revalidated
def offline(request: HttpRequest) -> HttpResponse:
    return for_everyone(request, "freeplay/offline.html", {"games": catalogue()})
