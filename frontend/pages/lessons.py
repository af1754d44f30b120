"""The Learn page and the lessons. They are the same for everyone, and so work offline."""

from functools import cache
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path, reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from frontend.game_catalogue import catalogue
from frontend.guides.names import name_of
from frontend.pages.decorators import for_everyone, revalidated
from frontend.pages.table import table_context
from games.engine import Position, get_variant
from games.lessons.courses import course_of
from games.lessons.first import first_lesson
from games.lessons.ideas import COURSES


@require_safe
@revalidated
def learn(request: HttpRequest) -> HttpResponse:
    return for_everyone(request, "lessons/learn.html", {"games": catalogue(), "courses": COURSES})


@require_safe
@revalidated
def lesson(request: HttpRequest, game: str, page: str) -> HttpResponse:
    if (page, game) not in every_lesson():
        raise Http404
    return for_everyone(request, "lessons/lesson.html", _context(page, game))


@require_safe
@revalidated
def offline_lessons(request: HttpRequest) -> HttpResponse:
    """Every lesson in one page, which costs a first visit far less than a page for each."""
    lessons = [_context(*each) for each in every_lesson()]
    return for_everyone(request, "lessons/offline.html", {"lessons": lessons})


def every_lesson() -> list[tuple[str, str]]:
    """The name of each one's page, and its variant."""
    first = [("lesson", game) for game in settings.GAMES]
    return first + [("course", game) for game in settings.GAMES if game in COURSES]


def _context(page: str, game: str) -> dict[str, Any]:
    is_course = page == "course"
    title = _("Strategy in %(name)s") if is_course else _("Learn %(name)s in two minutes")
    return table_context(game) | {
        "path": reverse(page, args=[game]),
        "title": title % {"name": name_of(get_variant(game))},
        "is_course": is_course,
        "has_course": game in COURSES,
        "lesson": {
            "name": f"{game}/strategy" if is_course else game,
            "steps": (_ideas if is_course else _steps)(game, get_language()),
        },
    }


@cache
def _steps(game: str, language: str) -> list[dict[str, Any]]:
    return [
        {
            "title": step.title,
            "layout": _layout(step.position),
            "tasks": [task._asdict() for task in step.tasks],
            "done": step.done,
        }
        for step in first_lesson(get_variant(game))
    ]


@cache
def _ideas(game: str, language: str) -> list[dict[str, Any]]:
    shown = ("title", "text", "best", "why_best", "tempting")
    return [
        {
            **{name: str(getattr(exercise.idea, name)) for name in shown},
            "layout": _layout(exercise.position),
            "losses": {move: loss._asdict() for move, loss in exercise.losses.items()},
        }
        for exercise in course_of(get_variant(game))
    ]


def _layout(position: Position) -> dict[str, Any]:
    deck, face_down = " ".join(position.deck), sorted(position.face_down)
    return {"deck": deck, "piles": position.piles, "face_down": face_down}


urlpatterns = [
    path("learn/", learn, name="learn"),
    path("learn/<game:game>/", lesson, {"page": "lesson"}, name="lesson"),
    path("learn/<game:game>/strategy/", lesson, {"page": "course"}, name="course"),
    path("offline/lessons/", offline_lessons, name="offline-lessons"),
]
