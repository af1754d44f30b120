"""A variant's ladder, and the ratings that profiles show."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.players import current_player
from frontend.charts.ratings import rating_chart
from frontend.pages.board_filters import (
    PAGE_SIZE,
    Option,
    offset_of,
    page_of,
    paging,
    variant_names,
)
from frontend.pages.decorators import personal_page
from games.duels import view as duel_view
from games.engine import get_variant
from games.models.duel import Side
from games.models.rating import DUELS_TO_ESTABLISH, START
from games.ratings import history, ladder

DUELS_ON_A_PAGE = 5


@personal_page
def ladder_page(request: HttpRequest, game: str) -> HttpResponse:
    player, offset = current_player(request), offset_of(request)
    table = ladder.read(game, player, offset=offset, limit=PAGE_SIZE)
    if offset and not table.entries:
        return redirect(page_of(request, max(1, table.total)))
    me = None if player and player.is_hidden else table.me
    standings = f"{reverse('standings')}?game={game}"
    context = {
        "variant": get_variant(game),
        "player": player,
        "table": table,
        "me": me,
        "rating": next(each for each in history.of_player(player) if each.game == game),
        "duels_needed": DUELS_TO_ESTABLISH,
        "active_days": ladder.ACTIVE_FOR.days,
        # Tied players share a rank, so one's own row may be on a later page than one's rank.
        "paging": paging(request, table.total, None) | {"own": "#me"},
        "games": [
            Option(name, reverse("ladder", args=[slug]), slug == game)
            for slug, name in variant_names().items()
        ],
        "spans": [
            Option(_("Week"), standings, False),
            Option(_("Month"), f"{standings}&span=month", False),
            Option(_("Ladder"), request.path, True),
        ],
    }
    return render(request, "ratings/ladder.html", context)


def ratings_of(player: Player, game: str | None) -> dict[str, Any]:
    """For `ratings/panel.html`. The chart is of `game`, or else of the latest variant duelled."""
    rated = [rating for rating in history.of_player(player) if rating.duels]
    latest = max(rated, key=lambda rating: (rating.game == game, rating.last_duel_at), default=None)
    points = history.points(latest) if latest else []
    if latest and len(points) == latest.duels:
        points.insert(0, points[0]._replace(rating=round(START)))
    return {"all": rated, "charted": latest, "chart": rating_chart(points)}


def latest_duels(player: Player, game: str | None, page: int) -> dict[str, Any] | None:
    """For `ratings/duels.html`."""
    runs = player.runs.filter(
        duel__isnull=False, duel__deal__game__in=[game] if game else variant_names()
    )
    decided = runs.filter(side__result__gt="").order_by("-pk")
    start = (page - 1) * DUELS_ON_A_PAGE
    ids = list(decided.values_list("pk", flat=True)[start : start + DUELS_ON_A_PAGE + 1])
    found = list(duel_view.with_details(Side.objects.filter(pk__in=ids)).order_by("-pk"))
    if page == 1 and not found:
        return None
    shown = [duel_view.describe(side) for side in found[:DUELS_ON_A_PAGE]]
    return {"shown": shown, "page": page, "has_more": len(found) > DUELS_ON_A_PAGE}


urlpatterns = [path("standings/ladder/<game:game>/", ladder_page, name="ladder")]
