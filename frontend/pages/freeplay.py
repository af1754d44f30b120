"""The free-play, statistics and offline pages. They are the same for everyone, and so cacheable."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from frontend.game_catalogue import catalogue
from frontend.pages.decorators import for_everyone, revalidated
from frontend.pages.table import table_context
from frontend.previews.posters import shared_free_win
from games.engine.numbers import LAST_NUMBER
from games.freeplay.deals import NUMBERED_GAME, public_deal


@require_safe
@revalidated
@ensure_csrf_cookie
def free_play(request: HttpRequest, game: str) -> HttpResponse:
    last_number = LAST_NUMBER if game == NUMBERED_GAME else None
    shared = shared_free_win(game, request.GET["by"]) if "by" in request.GET else None
    context = _table(game, request.GET.get("deal", ""))
    context |= {"last_number": last_number, "shared": shared}
    return for_everyone(request, "freeplay/free.html", context)


def _table(game: str, linked: str) -> dict[str, Any]:
    """A deal that came by link is played under its own rules, should the game's have changed."""
    deal = public_deal(int(linked)) if linked.isdecimal() and len(linked) < 19 else None
    if deal is None or deal.game != game or deal.has_current_rules:
        return table_context(game)
    context = table_context(deal.variant)
    context["rule_file"]["is_outdated"] = True
    return context


@require_safe
@revalidated
def statistics(request: HttpRequest) -> HttpResponse:
    return for_everyone(request, "freeplay/statistics.html", {"games": catalogue()})


@require_safe
@revalidated
def offline(request: HttpRequest) -> HttpResponse:
    return for_everyone(request, "freeplay/offline.html", {"games": catalogue()})
