"""The pages of puzzles: their list, the four tables, and the board of rushes."""

import datetime
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.players import current_player
from frontend.game_catalogue import game_of
from frontend.guides.names import name_of
from frontend.pages.board_filters import Option, variant_names
from frontend.pages.decorators import for_everyone, interactive_page, personal_page, revalidated
from frontend.pages.table import table_context
from games.common import days
from games.engine import get_variant
from games.models.puzzle import PuzzleRecord
from games.puzzles import mistakes, of_the_day, rush, rush_board, stock, tries
from games.puzzles.api import day_puzzle_or_404


def _table(game: str) -> dict[str, Any]:
    return table_context(game) | {"without_hints": True}


@personal_page
def puzzle_list(request: HttpRequest) -> HttpResponse:
    player, today = current_player(request), days.today()
    own = {record.game: record for record in records_of(player)}
    context: dict[str, Any] = {
        "offers": [
            {
                "variant": (variant := get_variant(game)),
                "game": game_of(variant),
                "record": own.get(game),
                "has_rush": rush.is_open(game),
            }
            for game in stock.games_on_offer()
        ],
        "mistakes": mistakes.games_due(player),
    }
    if puzzle := of_the_day.puzzle_of(today):
        tried = player.puzzle_tries.filter(puzzle=puzzle).first() if player else None
        context |= {"day": {"date": today, "game": puzzle.game, "tried": tried}}
    return render(request, "puzzles/list.html", context)


@require_safe
@revalidated
@ensure_csrf_cookie
def stream(request: HttpRequest, game: str) -> HttpResponse:
    return for_everyone(request, "puzzles/stream.html", _table(game))


@personal_page
def todays_puzzle(request: HttpRequest) -> HttpResponse:
    today = days.today()
    return redirect("day-puzzle", today) if of_the_day.puzzle_of(today) else redirect("puzzles")


@interactive_page
def day_puzzle(request: HttpRequest, date: datetime.date) -> HttpResponse:
    game = day_puzzle_or_404(date).game
    names = {"game": name_of(get_variant(game)), "date": date_format(date, _("j M Y"))}
    day = {
        "date": date,
        "title": _("%(game)s puzzle, %(date)s") % names,
        "url": request.build_absolute_uri(request.path),
        "more": reverse("puzzle-stream", args=[game]),
    }
    return render(request, "puzzles/day.html", _table(game) | {"day": day})


@interactive_page
def own_mistakes(request: HttpRequest, game: str) -> HttpResponse:
    pages = {"analysis": reverse("analysis", args=["KEY"]), "puzzles": reverse("puzzles")}
    return render(request, "puzzles/mistakes.html", _table(game) | {"pages": pages})


@interactive_page
def rush_table(request: HttpRequest, game: str) -> HttpResponse:
    player = current_player(request)
    latest = rush.latest(player)
    running = (
        latest if latest and rush.is_running(latest) and latest.game in settings.GAMES else None
    )
    if running and running.game != game:
        return redirect("rush", running.game)
    terms = _(
        "Solve as many as you can in %(minutes)d minutes. A miss costs %(seconds)d seconds, and"
        " %(misses)d misses end the rush."
    ) % {
        "minutes": rush.LENGTH.seconds // 60,
        "seconds": rush.PENALTY.seconds,
        "misses": rush.MOST_MISSES,
    }
    facts = {
        "running": running.key if running else "",
        "terms": terms,
        "board": reverse("rush-board", args=[game]),
        "best": tries.record_of(player, game).best_rush,
        "mostMisses": rush.MOST_MISSES,
    }
    context = {"rush": facts, "ms": rush.LENGTH.seconds * 1000}
    return render(request, "puzzles/rush.html", _table(game) | context)


@personal_page
def best_rushes(request: HttpRequest, game: str) -> HttpResponse:
    player, names = current_player(request), variant_names()
    board = rush_board.read(game, player)
    context = {
        "variant": get_variant(game),
        "player": player,
        "board": board,
        "me": None if player and player.is_hidden else board.me,
        "games": [
            Option(names[slug], reverse("rush-board", args=[slug]), slug == game)
            for slug in settings.GAMES
            if slug == game or rush.is_open(slug)
        ],
    }
    return render(request, "puzzles/board.html", context)


def records_of(player: Player | None) -> list[PuzzleRecord]:
    """For `puzzles/panel.html`: the variants in which the player has a rating or a best rush."""
    records = player.puzzle_records.all() if player else []
    own = {record.game: record for record in records if record.tries or record.best_rush}
    return [own[game] for game in settings.GAMES if game in own]


urlpatterns = [
    path("puzzles/", puzzle_list, name="puzzles"),
    path("puzzles/today/", todays_puzzle, name="todays-puzzle"),
    path("puzzles/<day:date>/", day_puzzle, name="day-puzzle"),
    path("<game:game>/puzzles/", stream, name="puzzle-stream"),
    path("<game:game>/puzzles/mistakes/", own_mistakes, name="mistakes"),
    path("<game:game>/puzzles/rush/", rush_table, name="rush"),
    path("<game:game>/puzzles/rush/board/", best_rushes, name="rush-board"),
]
