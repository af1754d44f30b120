"""Pages that show how a deal was played: a replay, its analysis, and the solver's line."""

import datetime
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from ninja.errors import HttpError

from accounts.models import Player
from accounts.players import current_player
from frontend.guides.names import name_of
from frontend.pages.decorators import interactive_page
from games.dailies.api import daily_or_404
from games.engine import Variant
from games.models import Daily, Duel, FreeGame, Race, Run
from games.models.tournament import Round
from games.replays import recordings
from games.replays.lookup import ended_game_or_error, open_daily_or_error
from games.runs import access as run_access
from games.runs import store as run_store
from games.tournaments.access import may_direct

_SEALED = "replays/sealed.html"


@interactive_page
def played(request: HttpRequest, key: str, template: str) -> HttpResponse:
    try:
        game = ended_game_or_error(request, key)
    except HttpError:
        run = run_store.load(key)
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


@interactive_page
def solution(request: HttpRequest, game: str, date: datetime.date) -> HttpResponse:
    player, solver = current_player(request), {"name": _("The solver")}
    try:
        daily = open_daily_or_error(request, game, date)
    except HttpError:
        facts = _about_daily(daily_or_404(game, date), player) | solver
        return render(request, _SEALED, facts, status=403)

    facts = _about_daily(daily, player) | solver
    own = player and daily.runs.filter(player=player).exclude(status=Run.Status.PLAYING).first()
    recording = recordings.of_proof(daily.deal).for_viewer(
        title=_("The solver’s line"), back=facts["back"], hints={"run": own.key} if own else None
    )
    return render(request, "replays/solution.html", facts | {"recording": recording})


def _public_facts(request: HttpRequest, game: Run | FreeGame) -> dict[str, Any]:
    """The facts about a game that reveal none of its cards."""
    viewer, variant = current_player(request), game.deal.variant
    name = run_access.name_for(viewer, game.player)
    facts: dict[str, Any] = {"key": game.key, "name": name or _("A hidden player")}
    if isinstance(game, FreeGame):
        is_offered = variant.slug in settings.GAMES
        back = reverse("free", args=[variant.slug]) if is_offered else reverse("home")
        return facts | {"occasion": _occasion(variant, _("Practice")), "back": back}
    facts["may_report"] = game.is_over and game.player != viewer
    return facts | _ABOUT[game.kind](game.contest, viewer)


def _occasion(variant: Variant, what: str) -> str:
    return f"{name_of(variant)} · {what}"


def _about_daily(daily: Daily, viewer: Player | None) -> dict[str, Any]:
    return {
        "daily": daily,
        "occasion": _occasion(daily.variant, date_format(daily.date, _("j F Y"))),
        "back": reverse("dated-daily", args=[daily.game, daily.date]),
    }


def _about_race(race: Race, viewer: Player | None) -> dict[str, Any]:
    # A room's key is its invitation, so only those who raced there get a link to it.
    room = race.room if race.runs.filter(player=viewer).exists() else None
    back = reverse("room", args=[room.key]) if room else reverse("races")
    return {"occasion": _occasion(race.deal.variant, _("Race")), "back": back}


def _about_duel(duel: Duel, viewer: Player | None) -> dict[str, Any]:
    # A recorded rival's replay leads back to the viewer's own duel on that deal.
    own = Duel.objects.filter(deal=duel.deal_id, runs__player=viewer).first() if viewer else None
    back = reverse("duel", args=[own.key]) if own else reverse("home")
    return {"occasion": _occasion(duel.deal.variant, _("Duel")), "back": back, "duel": duel}


def _about_round(round: Round, viewer: Player | None) -> dict[str, Any]:
    # A tournament's key is its invitation, so only those who are in it get a link to it.
    tournament = round.tournament
    is_in = viewer is not None and tournament.entrants.filter(player=viewer).exists()
    back = reverse("tournaments")
    if is_in or tournament.is_public or may_direct(viewer, tournament):
        back = reverse(
            "tournament_results" if round.closed_at else "tournament", args=[tournament.key]
        )
    assert round.deal is not None
    return {
        "occasion": _occasion(round.deal.variant, _("Tournament")),
        "back": back,
        "round": round,
    }


# For each kind of contest: the page's subtitle, and where its Back button leads.
_ABOUT: dict[str, Callable[..., dict[str, Any]]] = {
    "daily": _about_daily,
    "duel": _about_duel,
    "race": _about_race,
    "round": _about_round,
}

urlpatterns = [
    path("runs/<slug:key>/", played, {"template": "replays/run.html"}, name="replay"),
    path(
        "runs/<slug:key>/analysis/", played, {"template": "replays/analysis.html"}, name="analysis"
    ),
    path("<former_game:game>/daily/<day:date>/solution/", solution, name="solution"),
]
