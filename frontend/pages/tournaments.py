"""A tournament's pages: its form, its evening, its big screen and its results."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse

from accounts import names
from accounts.players import current_player
from frontend import qr_codes
from frontend.guides.names import name_of
from frontend.messages.common import grade_names
from frontend.pages.decorators import View, interactive_page
from frontend.pages.table import table_context
from games.engine import Variant, get_variant, variants
from games.models.reminder import StartReminder
from games.models.tournament import LONGEST_NAME, Tournament
from games.replays import recordings
from games.tournaments import access, directing, listing, plans, sheet, view, weekly

_MINUTES = (1, 2, 3, 5, 8, 10, 15, 20, 30, 45, 60)
_BREAK_MINUTES = (1, 2, 5, 10, 15, 30)


def _of_a_tournament(page: Callable[[HttpRequest, Tournament], HttpResponse]) -> View:
    @wraps(page)
    def found(request: HttpRequest, key: str) -> HttpResponse:
        try:
            tournament = access.find(key)
        except Http404 as error:
            return render(request, "tournaments/gone.html", {"cause": str(error)}, status=404)
        return page(request, tournament)

    return interactive_page(found)


@interactive_page
def tournaments(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    context = {"coming": listing.coming(player), "past": listing.past(player)}
    return render(request, "tournaments/list.html", context)


@interactive_page
def new(request: HttpRequest) -> HttpResponse:
    club = request.GET.get("club")
    may_list = access.is_curator(current_player(request)) and not club
    return _form(request, {"earlier": None, "club": club}, may_list=may_list)


@_of_a_tournament
def edit(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    seen = view.describe(tournament.pk, current_player(request))
    if seen.directing is None or seen.status != "waiting":
        return redirect("tournament", tournament.key)
    earlier = seen.model_dump(mode="json", exclude={"standings"})
    return _form(request, {"earlier": earlier, "club": None}, tournament=tournament)


def _form(request: HttpRequest, data: dict[str, Any], **more: Any) -> HttpResponse:
    context = {
        "plan_data": data | {"most_rounds": plans.MOST_ROUNDS, "list": reverse("tournaments")},
        "slugs": settings.GAMES,
        "grades": grade_names(),
        "minutes": [(n, 60 * n) for n in _MINUTES],
        "breaks": [(n, 60 * n) for n in _BREAK_MINUTES],
        "longest": LONGEST_NAME,
    }
    return render(request, "tournaments/plan.html", context | more)


@_of_a_tournament
def evening(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    player = current_player(request)
    seen = view.describe(tournament.pk, player, is_brief=True)
    host = access.host_of(tournament, player)
    variant = _next_variant(tournament)
    reminders = StartReminder.objects.filter(entrant=seen.me.entrant if seen.me else None)
    own_name = seen.me.name if seen.me else host.member_name if host else ""
    context = {
        **table_context(variant),
        **_shared(request, tournament),
        "without_hints": True,
        "host": host,
        "own_name": own_name or listing.usual_name(player),
        "longest": names.LONGEST_LABEL,
        "grade_names": grade_names(),
        "tournament_data": {
            "view": seen.model_dump(mode="json"),
            "game": variant.slug,
            "has_reminder": reminders.exists(),
        },
    }
    return render(request, "tournaments/tournament.html", context)


def _next_variant(tournament: Tournament) -> Variant:
    """That of the round which is open or next, or else of the last."""
    rounds = list(tournament.rounds.select_related("deal"))
    round = next((each for each in rounds if not each.closed_at), rounds[-1])
    if round.deal:
        return round.deal.variant
    return get_variant(round.game if round.game in settings.GAMES else settings.GAMES[0])


@_of_a_tournament
def screen(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """The same for everyone, so that a director's own laptop shows the room nothing more."""
    # A club's projector keeps one bookmark from week to week.
    if directing.is_final(tournament) and (later := weekly.latest_after(tournament)):
        return redirect("tournament_screen", later.key)
    context = _shared(request, tournament)
    seen = view.describe(tournament.pk, None)
    context["tournament_data"] = seen.model_dump(mode="json")
    if seen.ended_at and (best := sheet.winners_game(tournament)):
        name, run = best
        context["recording"] = recordings.of_run(run).for_viewer(title=name or "", back="")
    return render(request, "tournaments/screen.html", context)


@_of_a_tournament
def results(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    whole = sheet.of(tournament)
    reportable = [("tournament", tournament.key, tournament.name)] if tournament.name else []
    reportable += [
        ("entrant", f"{tournament.key}-{line.entrant.pk}", line.name)
        for line in whole.lines
        if line.name
    ]
    context = {
        "tournament": tournament,
        "sheet": whole,
        "host": access.host_of(tournament, current_player(request)),
        "reportable": reportable,
        "replays": reverse("replay", args=["0"]).removesuffix("0/"),
    }
    return render(request, "tournaments/results.html", context)


def _shared(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    link = request.build_absolute_uri(reverse("tournament", args=[tournament.key]))
    qr = qr_codes.draw(link)
    return {"tournament": tournament, "link": link, "qr": qr, "game_names": _game_names()}


def _game_names() -> dict[str, str]:
    return {slug: name_of(variant) for slug, variant in variants().items()}


urlpatterns = [
    path("tournaments/", tournaments, name="tournaments"),
    path("tournaments/new/", new, name="tournament_new"),
    path("tournaments/<slug:key>/", evening, name="tournament"),
    path("tournaments/<slug:key>/edit/", edit, name="tournament_edit"),
    path("tournaments/<slug:key>/screen/", screen, name="tournament_screen"),
    path("tournaments/<slug:key>/results/", results, name="tournament_results"),
]
