"""Pages that show how a deal was played: a replay, its analysis, and the solver's line."""

import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe
from ninja.errors import HttpError

from accounts.players import current_player
from frontend.guides.names import name_of
from games.api.dailies import daily_or_404
from games.api.replays import ended_game_or_error
from games.engine import Variant
from games.models import Daily, FreeGame, Run
from games.services import recordings, runs

_SEALED = "replays/sealed.html"


@require_safe
@never_cache
@ensure_csrf_cookie
def played(request: HttpRequest, key: str, template: str) -> HttpResponse:
    try:
        game = ended_game_or_error(request, key)
    except HttpError:
        run = runs.load(key)
        assert run is not None
        context = _public_facts(request, run) | {"is_playing": not run.is_over}
        return render(request, _SEALED, context, status=403)

    facts, recording = _public_facts(request, game), recordings.of(game)
    hints = {"run": key} if isinstance(game, Run) else {"deal": game.deal.pk}
    context = facts | {
        "recording": recording.for_viewer(title=facts["name"], back=facts["back"], hints=hints),
        "is_won": recording.is_won,
        "is_assisted": game.assisted,
        "moves": game.moves,
        "par": game.deal.par,
    }
    return render(request, template, context)


@require_safe
@never_cache
@ensure_csrf_cookie
def solution(request: HttpRequest, game: str, date: datetime.date) -> HttpResponse:
    daily, player = daily_or_404(game, date), current_player(request)
    facts = _about_daily(daily) | {"name": _("The solver")}
    if not runs.may_see_cards(player=player, contest=daily):
        return render(request, _SEALED, facts, status=403)
    own = player and daily.runs.filter(player=player).exclude(status=Run.Status.PLAYING).first()
    recording = recordings.of_proof(daily.deal).for_viewer(
        title=_("The solver’s line"), back=facts["back"], hints={"run": own.key} if own else None
    )
    return render(request, "replays/solution.html", facts | {"recording": recording})


def _public_facts(request: HttpRequest, game: Run | FreeGame) -> dict[str, Any]:
    """What spoils nothing."""
    viewer, variant = current_player(request), game.deal.variant
    name = recordings.name_for(viewer, game.player)
    facts: dict[str, Any] = {"key": game.key, "name": name or _("A hidden player")}
    if isinstance(game, FreeGame):
        back = reverse("free", args=[variant.slug])
        return facts | {"occasion": _occasion(variant, _("Free play")), "back": back}
    facts["may_report"] = game.is_over and game.player != viewer
    if game.daily:
        return facts | _about_daily(game.daily)
    # A room's key is its invitation, so only those who raced there are led to it.
    room = game.race.room if game.race and game.race.runs.filter(player=viewer).exists() else None
    back = reverse("room", args=[room.key]) if room else reverse("races")
    return facts | {"occasion": _occasion(variant, _("Race")), "back": back}


def _occasion(variant: Variant, what: str) -> str:
    return f"{name_of(variant)} · {what}"


def _about_daily(daily: Daily) -> dict[str, Any]:
    return {
        "daily": daily,
        "occasion": _occasion(daily.variant, date_format(daily.date, _("j F Y"))),
        "back": reverse("dated-daily", args=[daily.game, daily.date]),
    }


urlpatterns = [
    path("runs/<slug:key>/", played, {"template": "replays/run.html"}, name="replay"),
    path(
        "runs/<slug:key>/analysis/", played, {"template": "replays/analysis.html"}, name="analysis"
    ),
    path("<game:game>/daily/<day:date>/solution/", solution, name="solution"),
]
