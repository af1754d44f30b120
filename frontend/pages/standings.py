"""The weekly and monthly standings: by medals, or by places on the boards."""

import datetime
from typing import Any

from django.db.models import Max, Min, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext as _

from accounts.players import current_player
from frontend.pages.board_filters import (
    PAGE_SIZE,
    Option,
    asked_league,
    audiences,
    changed,
    choices,
    offset_of,
    page_of,
    paging,
    variant_names,
    winners_by_game,
)
from frontend.pages.decorators import personal_page
from games.common import days
from games.ratings import ladder
from leaderboards.boards import points
from leaderboards.boards.changes import SCORING_PLACES
from leaderboards.boards.periods import Period, Span
from leaderboards.leagues import leagues
from leaderboards.models import Among, League
from leaderboards.profiles.public import profiles_in
from leaderboards.seasons import scoring, standings


@personal_page
def tables(request: HttpRequest) -> HttpResponse:
    today, player, league = days.today(), current_player(request), asked_league(request)
    names, game = variant_names(), request.GET.get("game") or None
    try:
        day = datetime.date.fromisoformat(request.GET.get("date") or str(today))
    except ValueError:
        raise Http404 from None
    if day > today or (game and game not in names):
        raise Http404
    span = Span.MONTH if request.GET.get("span") == Span.MONTH else Span.WEEK
    period, offset = Period.around(day, span), offset_of(request)
    which: dict[str, Any] = {"period": period, "game": game, "league": league}
    by_places = request.GET.get("by") == "places"
    scoring.refresh()
    if player and request.GET.get("page") == "mine":
        return redirect(page_of(request, standings.position(**which, player=player)))
    read = points.table if by_places else standings.table
    table = read(**which, limit=PAGE_SIZE, offset=offset, viewer=player)
    if offset and offset >= table.total:
        return redirect(page_of(request, table.total))

    if isinstance(table, points.PointsTable):
        pages = paging(request, table.total, table.my_position)
    else:
        own_page = "" if table.me in table.entries else changed(request, page="mine")
        pages = paging(request, table.total, None) | {"own": f"{own_page}#me"}
    last_day = min(period.last, today)
    winners = winners_by_game(last_day, league)
    only_league = f"?league={league.key}" if league else ""
    scoring_leagues = standings.leagues_that_scored(period, game, player)
    own_leagues = [
        each for each in leagues.leagues_of(player) if each == league or each.pk in scoring_leagues
    ]
    context = {
        **which,
        "player": player,
        "profiles": profiles_in(league),
        "table": table,
        "by_places": by_places,
        "other_table": changed(request, by=None if by_places else "places"),
        "scoring_places": SCORING_PLACES,
        "worth": scoring.POINTS,
        "paging": pages,
        "steps": _steps(request, **which),
        "games": _games(request, **which),
        "spans": _spans(request, day, **which),
        "audiences": choices(audiences(request, league or Among.EVERYONE, own_leagues)),
        "last_day": last_day,
        "day_boards": [
            Option(name, reverse("board", args=[slug, last_day]) + only_league, False)
            for slug, name in names.items()
            if winners.get(slug)
        ],
    }
    return render(request, "boards/standings.html", context)


def _steps(
    request: HttpRequest, period: Period, game: str | None, league: League | None
) -> dict[str, str | None]:
    """Leads to the nearest tables that have players, and in the end back to the present one."""
    tables = standings.tables_with_players(period.span, league)
    beside = tables.filter(game=game or scoring.ALL_GAMES).aggregate(
        earlier=Max("first_day", filter=Q(first_day__lt=period.first)),
        later=Min("first_day", filter=Q(first_day__gt=period.first)),
    )
    if period.last < days.today():
        beside["later"] = beside["later"] or days.today()
    return {step: day and changed(request, date=day) for step, day in beside.items()}


def _games(
    request: HttpRequest, period: Period, game: str | None, league: League | None
) -> list[Option]:
    scored = standings.games_scored(period, league)
    variants = [
        Option(name, changed(request, game=slug), slug == game)
        for slug, name in variant_names().items()
        if slug in scored or slug == game
    ]
    if len(variants) < 2 and not game:
        return []
    return [Option(_("All games"), changed(request, game=None), game is None), *variants]


def _spans(
    request: HttpRequest,
    day: datetime.date,
    period: Period,
    game: str | None,
    league: League | None,
) -> list[Option]:
    found = [
        Option(label, changed(request, span=value), span == period.span)
        for span, label, value in ((Span.WEEK, _("Week"), None), (Span.MONTH, _("Month"), "month"))
        if span == period.span
        or (game or scoring.ALL_GAMES) in standings.games_scored(Period.around(day, span), league)
    ]
    ladders = ladder.games_with_players()
    wanted = [game] if game else variant_names()
    if duelled := next((slug for slug in wanted if slug in ladders), None):
        found.append(Option(_("Ladder"), reverse("ladder", args=[duelled]), False))
    return choices(found)


urlpatterns = [path("standings/", tables, name="standings")]
