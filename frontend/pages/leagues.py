"""The list of a player's leagues, a league's page, and its invitation page."""

from collections.abc import Callable
from typing import Any

from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from ninja.errors import AuthorizationError

from accounts import limits
from accounts.models import Player
from accounts.players import current_player, player_or_new_guest
from frontend.pages.board_filters import Option, changed, variant_names
from frontend.pages.boards import live_board
from games.common import days
from leaderboards.boards.day_board import standings
from leaderboards.boards.periods import Period, Span
from leaderboards.leagues import leagues
from leaderboards.models import LONGEST_LEAGUE_NAME, League
from leaderboards.profiles.public import private_names
from leaderboards.seasons import scoring
from leaderboards.seasons.standings import table as medal_table

_SHOWN_ROWS = 20
_MOST_ID_DIGITS = 18
_REFUSALS = (ValidationError, AuthorizationError, limits.LimitError)
_LIMITS = {
    "longest_name": LONGEST_LEAGUE_NAME,
    "most_members": leagues.MOST_MEMBERS,
    "most_leagues": leagues.MOST_LEAGUES,
}


def _page_with_forms(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    return require_http_methods(["GET", "HEAD", "POST"])(never_cache(view))


@_page_with_forms
def own_leagues(request: HttpRequest) -> HttpResponse:
    refusal = None
    if request.method == "POST":
        try:
            name = leagues.clean_name(request.POST.get("name", ""))
            league = leagues.create(player=player_or_new_guest(request), name=name)
            return redirect("league", league.key)
        except _REFUSALS as error:
            refusal = error
    context = {"leagues": leagues.overview(current_player(request))}
    return _render(request, "leagues/list.html", context, refusal)


@_page_with_forms
def one_league(request: HttpRequest, key: str) -> HttpResponse:
    try:
        player, league = leagues.visit(request, key)
    except Http404 as error:
        return _render(request, "leagues/closed.html", {}, error)
    refusal = None
    if request.method == "POST":
        try:
            return redirect(_act(request, player, league))
        except _REFUSALS as error:
            refusal = error

    today, names, members = days.today(), variant_names(), leagues.members_of(league)
    wins = leagues.wins_by_game(league, today)
    busiest_first = sorted(names, key=lambda game: -wins.get(game, 0))
    game = request.GET["game"] if request.GET.get("game") in names else busiest_first[0]
    week = Period.around(today, Span.WEEK)
    context = {
        "league": league,
        "private_names": private_names(league),
        "player": player,
        "members": members,
        "is_owner": any(owner.player == player for owner in members[:1]),
        "link": request.build_absolute_uri(reverse("invitation", args=[league.invitation])),
        "game": game,
        "date": today,
        "games": [
            Option(names[slug], changed(request, game=slug), slug == game, wins.get(slug, 0))
            for slug in busiest_first
        ],
        "board": standings(game=game, day=today, limit=_SHOWN_ROWS, among=league, viewer=player),
        "table": medal_table(period=week, league=league, limit=_SHOWN_ROWS, viewer=player),
        "worth": scoring.POINTS,
        "live": live_board(game, today),
        "browser_league": {
            "id": league.key,
            "name": league.name,
            "invitation": league.invitation,
            "members": [{"name": member.player.name} for member in members],
        },
    }
    return _render(request, "leagues/league.html", context, refusal)


@_page_with_forms
def invitation(request: HttpRequest, code: str) -> HttpResponse:
    """Shows an invitation. Only a POST joins, since chat apps fetch links to preview them."""
    try:
        league = leagues.invited_to(invitation=code, address=limits.address_of(request))
    except (Http404, limits.LimitError) as error:
        return _render(request, "leagues/closed.html", {}, error)
    refusal = None
    if request.method == "POST":
        try:
            leagues.join(player=player_or_new_guest(request), league=league)
        except _REFUSALS as error:
            refusal = error
    members = [member.player for member in leagues.members_of(league)]
    if (player := current_player(request)) in members:
        return redirect("league", league.key)
    context = {"name": league.name, "size": len(members), "player": player}
    return _render(request, "leagues/invitation.html", context, refusal)


def _act(request: HttpRequest, player: Player, league: League) -> str:
    """Does what the pressed button says, and returns where to go next."""
    form = request.POST
    if "leave" in form:
        leagues.leave(player=player, league=league)
        return reverse("leagues")
    if "renew" in form:
        leagues.renew_link(player=player, league=league)
        return f"{request.path}#invite"
    if "name" in form:
        leagues.rename(player=player, league=league, name=form["name"])
        return request.path
    member = form.get("remove", "")
    if not member.isdecimal() or len(member) > _MOST_ID_DIGITS:
        raise ValidationError(_("That player is no longer in the league."))
    leagues.remove(player=player, league=league, member_id=int(member))
    return f"{request.path}#members"


def _render(
    request: HttpRequest, template: str, context: dict[str, Any], refusal: Exception | None
) -> HttpResponse:
    statuses = {Http404: 404, AuthorizationError: 403, limits.LimitError: 429}
    status = statuses.get(type(refusal), 400) if refusal else 200
    error = refusal.messages[0] if isinstance(refusal, ValidationError) else str(refusal or "")
    return render(request, template, context | _LIMITS | {"error": error}, status=status)


urlpatterns = [
    path("leagues/", own_leagues, name="leagues"),
    path("leagues/join/<slug:code>/", invitation, name="invitation"),
    path("leagues/<slug:key>/", one_league, name="league"),
]
