"""Serves preview pictures. The language is in the query, since crawlers send any language."""

import datetime

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

from frontend.offline import asked_language
from frontend.previews import posters
from frontend.previews.picture import Poster, draw_jpeg
from games.dailies.api import daily_or_404
from games.puzzles.api import day_puzzle_or_404

# Short, so that a name leaves the caches soon after its player hides.
cached_briefly = cache_control(max_age=600)


@require_safe
@cached_briefly
@conditional_page
def site_picture(request: HttpRequest) -> HttpResponse:
    with translation.override(asked_language(request)):
        return _respond(posters.of_site())


@require_safe
@cached_briefly
@conditional_page
def daily_picture(request: HttpRequest, game: str, date: datetime.date) -> HttpResponse:
    with translation.override(asked_language(request)):
        win = posters.shared_win(daily_or_404(game, date), request.GET.get("by", ""))
        return _respond(posters.of_daily(game, date, win))


@require_safe
@cached_briefly
@conditional_page
def free_picture(request: HttpRequest, game: str, key: str) -> HttpResponse:
    with translation.override(asked_language(request)):
        win = posters.shared_free_win(game, key)
        return _respond(posters.of_free_win(game, win) if win else posters.of_site())


@require_safe
@cached_briefly
@conditional_page
def puzzle_picture(request: HttpRequest, date: datetime.date) -> HttpResponse:
    with translation.override(asked_language(request)):
        return _respond(posters.of_puzzle(day_puzzle_or_404(date).game, date))


def _respond(poster: Poster) -> HttpResponse:
    return HttpResponse(draw_jpeg(poster), content_type="image/jpeg")


urlpatterns = [
    path("previews/kabale.jpg", site_picture, name="site-picture"),
    path("previews/puzzles/<day:date>.jpg", puzzle_picture, name="puzzle-picture"),
    path("previews/<game:game>/<day:date>.jpg", daily_picture, name="daily-picture"),
    path("previews/<game:game>/free/<slug:key>.jpg", free_picture, name="free-picture"),
]
