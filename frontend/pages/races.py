"""The page that creates a room, and a room's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse

from accounts.players import current_player
from frontend.game_catalogue import catalogue
from frontend.guides.names import name_of
from frontend.pages.decorators import interactive_page
from frontend.pages.table import table_context
from games.bots import strengths
from games.engine import get_variant, variants
from games.models import Race
from games.races import room_view, rooms
from games.races.room_state import MOST_PLAYERS

# A placeholder for a run's key, which scripts replace.
_ANY_KEY = "0" * 16


@interactive_page
def races(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    own_rooms = rooms.of_player(player) if player else []
    context = {
        "games": catalogue(),
        "own_rooms": [(room, get_variant(room.game)) for room in own_rooms],
    }
    return render(request, "races/new.html", context)


@interactive_page
def room(request: HttpRequest, key: str) -> HttpResponse:
    player = current_player(request)
    try:
        view = room_view.look_up(key, player.pk if player else None)
    except rooms.NoRoomError:
        return render(request, "races/gone.html", status=404)
    running = Race.objects.filter(room__key=key, ended_at=None).select_related("deal").first()
    links = {page: reverse(page, args=[_ANY_KEY]) for page in ("replay", "analysis")}
    context = {
        **table_context(running.deal.variant if running else view.game),
        "without_hints": True,
        "games": catalogue(),
        "bots": [room_view.describe_bot(view.game, strength) for strength in strengths.STRENGTHS],
        "usual_bot": strengths.ORDINARY,
        "player": player,
        "link": request.build_absolute_uri(request.path),
        "browser_room": {
            "view": view.model_dump(mode="json"),
            "games": {slug: name_of(variant) for slug, variant in variants().items()},
            "seats": MOST_PLAYERS,
            "links": links | {"key": _ANY_KEY},
        },
    }
    return render(request, "races/room.html", context)


urlpatterns = [
    path("races/", races, name="races"),
    path("races/<slug:key>/", room, name="room"),
]
