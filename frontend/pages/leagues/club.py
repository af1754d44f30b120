"""The list of a player's leagues, a league's page, its history and its invitation page."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse

from accounts import limits
from accounts.players import current_player, player_or_new_guest
from frontend.pages.board_filters import (
    PAGE_SIZE,
    Option,
    changed,
    offset_of,
    paging,
    variant_names,
)
from frontend.pages.boards import live_board
from frontend.pages.leagues.common import (
    about,
    answer,
    dead_end,
    for_members,
    offered_name,
    page_with_forms,
    reportable,
    shared,
    show,
)
from frontend.pages.leagues.seasons import describe
from games.common import days
from leaderboards.boards.day_board import standings
from leaderboards.boards.periods import Period, Span
from leaderboards.leagues import hosting, leagues, roster, season_table, seasons
from leaderboards.models import Membership
from leaderboards.profiles.public import profiles_in
from leaderboards.seasons import scoring
from leaderboards.seasons.standings import table as medal_table

_SHOWN_ROWS, _SHOWN_EVENTS = 10, 3


@page_with_forms
def own_leagues(request: HttpRequest) -> HttpResponse:
    def create() -> str:
        name = leagues.clean_name(request.POST.get("name", ""))
        member_name = roster.clean_name(request.POST.get("member_name", ""))
        player = player_or_new_guest(request)
        league = leagues.create(player=player, name=name, member_name=member_name)
        return reverse("league", args=[league.key])

    if isinstance(outcome := answer(request, create), HttpResponse):
        return outcome
    player = current_player(request)
    context = {"leagues": leagues.overview(player), "offered_name": offered_name(player)}
    return show(request, "leagues/list.html", context, outcome)


@for_members
def one_league(request: HttpRequest, own: Membership) -> HttpResponse:
    league = own.league

    def act() -> str:
        if "renew" in request.POST:
            leagues.renew_link(player=own.player, league=league)
            return f"{request.path}#invite"
        leagues.rename(player=own.player, league=league, name=request.POST.get("name", ""))
        return request.path

    if isinstance(outcome := answer(request, act), HttpResponse):
        return outcome
    season, frozen = seasons.leading(league), league.seasons.exclude(frozen_at=None)
    size = leagues.memberships().filter(league=league).count()
    context = {
        **about(own),
        **_today(request, own),
        "profiles": profiles_in(league),
        "size": size,
        "is_alone": size == 1,
        "is_new": not (league.seasons.exists() or league.leaguetournament_set.exists()),
        **shared(request, "invitation", league.invitation),
        "coming": list(hosting.coming(league)[:_SHOWN_EVENTS]),
        "past": list(hosting.past(league)[:_SHOWN_EVENTS]),
        "champions": season_table.with_champions(frozen.order_by("-first_day")[:_SHOWN_EVENTS]),
        "planned": list(league.seasons.filter(first_day__gt=days.today()).order_by("first_day")),
        "browser_league": {"id": league.key, "version": league.version},
    }
    if season:
        table = season_table.table(season, limit=_SHOWN_ROWS, viewer=own.player)
        context |= describe(season) | {"table": table}
    else:
        week = Period.around(days.today(), Span.WEEK)
        context["table"] = medal_table(
            period=week, league=league, limit=_SHOWN_ROWS, viewer=own.player
        )
        context["worth"] = scoring.POINTS
    rows = [*context["table"].entries, *context["board"].entries]
    context["reportable"] = reportable(own, (row.name for row in rows), season)
    return show(request, "leagues/league.html", context, outcome)


def _today(request: HttpRequest, own: Membership) -> dict[str, Any]:
    today, names = days.today(), variant_names()
    wins = leagues.wins_by_game(own.league, today)
    busiest_first = sorted(names, key=lambda game: -wins.get(game, 0))
    game = request.GET["game"] if request.GET.get("game") in names else busiest_first[0]
    return {
        "game": game,
        "date": today,
        "games": [
            Option(names[slug], changed(request, game=slug), slug == game, wins.get(slug, 0))
            for slug in busiest_first
        ],
        "board": standings(
            game=game, day=today, limit=_SHOWN_ROWS, among=own.league, viewer=own.player
        ),
        "live": live_board(game, today),
    }


@for_members
def history(request: HttpRequest, own: Membership) -> HttpResponse:
    past, offset = hosting.past(own.league), offset_of(request)
    frozen = own.league.seasons.exclude(frozen_at=None).order_by("-first_day")
    context = {
        "champions": season_table.with_champions(frozen),
        "past": list(past[offset : offset + PAGE_SIZE]),
        "paging": paging(request, past.count(), None),
    }
    return show(request, "leagues/history.html", about(own) | context)


@page_with_forms
def invitation(request: HttpRequest, code: str) -> HttpResponse:
    """Shows an invitation. Only a POST joins, since chat apps fetch links to preview them."""

    def join() -> str:
        name = roster.clean_name(request.POST.get("member_name", ""))
        leagues.join(player=player_or_new_guest(request), league=league, member_name=name)
        return reverse("league", args=[league.key])

    try:
        league = leagues.invited_to(invitation=code, address=limits.address_of(request))
        if isinstance(outcome := answer(request, join), HttpResponse):
            return outcome
    except (Http404, limits.LimitError) as error:
        return dead_end(request, error)
    if roster.seat_of(player := current_player(request), league):
        return redirect("league", league.key)
    context = {
        "name": league.name,
        "size": leagues.memberships().filter(league=league).count(),
        "player": player,
        "reportable": [("club", code, league.name)],
        "offered_name": offered_name(player),
    }
    return show(request, "leagues/invitation.html", context, outcome)


urlpatterns = [
    path("leagues/", own_leagues, name="leagues"),
    path("leagues/join/<slug:code>/", invitation, name="invitation"),
    path("leagues/<slug:key>/", one_league, name="league"),
    path("leagues/<slug:key>/history/", history, name="league_history"),
]
