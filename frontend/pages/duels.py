"""The page of duels. It finds a rival, holds the table, and shows the result."""

from typing import Any

from django.conf import settings
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.players import current_player
from frontend.charts.duel import duel_chart
from frontend.game_catalogue import catalogue
from frontend.guides.names import name_of
from frontend.pages import rating_notes
from frontend.pages.decorators import interactive_page
from frontend.pages.table import table_context
from games.duels import traces, view
from games.engine import get_variant
from games.models.duel import Side
from games.models.rating import Rating
from games.replays import ghosts
from games.runs.access import is_withdrawn

# A placeholder for a duel's key, which the script replaces.
_ANY_KEY = "0" * 16


@interactive_page
def new_duel(request: HttpRequest, game: str) -> HttpResponse:
    player = current_player(request)
    # This page has today's rules, and would resume the open duel under them.
    if player and (side := view.open_side(player)) and not side.duel.deal.has_current_rules:
        return redirect("duel", side.duel.key)
    return render(request, "duels/duel.html", _context(player, game, None))


@interactive_page
def duel(request: HttpRequest, key: str) -> HttpResponse:
    player = current_player(request)
    side = view.own_side(player, key)
    if side is None:
        return render(request, "duels/gone.html", status=404)
    context = _context(player, side.duel.deal.game, side)
    if side.run.is_over:
        context |= _result(side)
    return render(request, "duels/duel.html", context)


def next_duel(player: Player | None) -> dict[str, str]:
    """Compete's button: back to an open duel, or a new one in the variant last duelled."""
    ratings = player.ratings.filter(game__in=settings.GAMES) if player else Rating.objects.none()
    latest = ratings.order_by(F("last_duel_at").desc(nulls_last=True)).first()
    if player and latest and (side := view.open_side(player)):
        return {"url": reverse("duel", args=[side.duel.key]), "label": _("Back to your duel")}
    variant = get_variant(latest.game) if latest else catalogue()[0].variants[0]
    return {
        "url": reverse("new-duel", args=[variant.slug]) + "?now",
        "label": _("Duel: %(name)s") % {"name": name_of(variant)},
    }


def _context(player: Player | None, game: str, side: Side | None) -> dict[str, Any]:
    rating = player and player.ratings.filter(game=game).first()
    described = view.describe(side) if side else None
    return {
        **table_context(side.duel.deal.variant if side else game),
        "without_hints": True,
        "is_withdrawn": game not in settings.GAMES,
        "player": player,
        "rating": rating or Rating(game=game),
        "duel": described,
        "browser_duel": {
            "game": game,
            "duel": described.model_dump(mode="json") if described else None,
            "url": reverse("duel", args=[_ANY_KEY]),
            "key": _ANY_KEY,
        },
    }


def _result(side: Side) -> dict[str, Any]:
    after = side.rating_before if side.rating_after is None else side.rating_after
    theirs, to_go = side.rival_run, rating_notes.duels_to_go(side)
    is_watchable = theirs is not None and theirs.is_over and not is_withdrawn(theirs)
    return {
        "side": side,
        "rival_replay": theirs.key if theirs and is_watchable else "",
        "rival_player": view.shown_rival(side),
        "chart": duel_chart(ghosts.of_run(side.run), traces.of_rival(side)),
        "rating_after": {"value": after, "is_provisional": to_go > 0},
        "change": f"{after - side.rating_before:+d}".replace("-", "\N{MINUS SIGN}"),
        "notes": rating_notes.of(side, to_go),
    }


urlpatterns = [
    path("<game:game>/duel/", new_duel, name="new-duel"),
    path("duels/<slug:key>/", duel, name="duel"),
]
