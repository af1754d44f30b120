"""The Learn page and the lessons. They are the same for everyone, and so work offline."""

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.http import require_safe

from frontend.game_catalogue import catalogue
from frontend.pages.decorators import for_everyone, revalidated


@require_safe
@revalidated
def learn(request: HttpRequest) -> HttpResponse:
    return for_everyone(request, "lessons/learn.html", {"games": catalogue()})


urlpatterns = [path("learn/", learn, name="learn")]
