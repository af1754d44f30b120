"""A day's full board, and the weekly and monthly standings."""

import datetime
from typing import Any

from django.db.models import Max, Min, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.models import Player
from accounts.players import current_player
from frontend.charts.times import time_chart
from frontend.messages.boards import how_to_get_the_tick
from frontend.pages.board_filters import (
    PAGE_SIZE,
    Option,
    changed,
    offset_of,
    page_of,
    paging,
    variant_names,
)
from frontend.pages.decorators import personal_page
from games.common import days
from games.engine import get_variant
from games.models import Daily
from games.runs import verifying
from leaderboards.boards import points, ranks
from leaderboards.boards.changes import SCORING_PLACES
from leaderboards.boards.day_board import Entry, standings
from leaderboards.boards.histogram import histogram
from leaderboards.boards.periods import Period, Span
from leaderboards.leagues import leagues
from leaderboards.models import Among, League, Ordering
from leaderboards.profiles.public import private_names

_DAY = datetime.timedelta(days=1)


@personal_page
def board(request: HttpRequest, game: str, date: datetime.date) -> HttpResponse:
    today, player = days.today(), current_player(request)
    if date > today:
        raise Http404
    order = Ordering.MOVES if request.GET.get("order") == Ordering.MOVES else Ordering.TIME
    public = next((each for each in Among if each == request.GET.get("among")), Among.EVERYONE)
    league = _league(request)
    among, offset = league or public, offset_of(request)
    page = standings(
        game=game, day=date, limit=PAGE_SIZE, offset=offset, order=order, among=among, viewer=player
    )
    if offset and not page.entries:
        return redirect(page_of(request, min(page.total, offset)))

    def elsewhere(game: str, day: datetime.date) -> str:
        return changed(request, reverse("board", args=[game, day]))

    published = Daily.objects.filter(game=game, date__lte=today)
    beside = published.aggregate(
        earlier=Max("date", filter=Q(date__lt=date)), later=Min("date", filter=Q(date__gt=date))
    )
    own = page.me or page.unlisted
    signed_in = changed(request, among=Among.SIGNED_IN, league=None)
    verified = changed(request, among=Among.VERIFIED, league=None)
    daily = published.filter(date=date).first()
    everyone, *own_leagues = _audiences(request, player, among)
    context = {
        "variant": get_variant(game),
        "date": date,
        "is_today": date == today,
        "daily": daily,
        "player": player,
        "league": league,
        "private_names": private_names(league),
        "board": page,
        "order": order,
        "is_verified_only": among == Among.VERIFIED,
        "tick": _way_to_tick(daily, page.unlisted) if among == Among.VERIFIED else None,
        "chart": time_chart(histogram(game=game, day=date, among=among), own.ms if own else None),
        "paging": paging(request, page.total, page.me.rank if page.me else None),
        "steps": {step: day and elsewhere(game, day) for step, day in beside.items()},
        "games": [
            Option(name, elsewhere(slug, date), slug == game)
            for slug, name in variant_names().items()
        ],
        "orders": [
            Option(_("Fastest"), changed(request, order=None), order == Ordering.TIME),
            Option(
                _("Fewest moves"), changed(request, order=Ordering.MOVES), order == Ordering.MOVES
            ),
        ],
        "audiences": [
            everyone,
            Option(_("Signed in"), signed_in, among == Among.SIGNED_IN),
            Option(pgettext("the wins", "Verified"), verified, among == Among.VERIFIED),
            *own_leagues,
        ],
        "live": live_board(game, date),
    }
    return render(request, "boards/board.html", context)


@personal_page
def tables(request: HttpRequest) -> HttpResponse:
    today, player, league = days.today(), current_player(request), _league(request)
    names, game = variant_names(), request.GET.get("game") or None
    try:
        day = datetime.date.fromisoformat(request.GET.get("date") or str(today))
    except ValueError:
        raise Http404 from None
    if day > today or (game and game not in names):
        raise Http404
    span = Span.MONTH if request.GET.get("span") == Span.MONTH else Span.WEEK
    period, offset = Period.around(day, span), offset_of(request)
    table = points.table(
        period=period, game=game, league=league, limit=PAGE_SIZE, offset=offset, viewer=player
    )
    if offset and not table.entries:
        return redirect(page_of(request, table.total))

    has_earlier = Daily.objects.filter(date__lt=period.first).exists()
    last_day = min(period.last, today)
    only_league = f"?league={league.key}" if league else ""
    context = {
        "period": period,
        "player": player,
        "league": league,
        "private_names": private_names(league),
        "table": table,
        "scoring_places": SCORING_PLACES,
        "paging": paging(request, table.total, table.my_position),
        "steps": {
            "earlier": has_earlier and changed(request, date=period.first - _DAY),
            "later": period.last < today and changed(request, date=period.last + _DAY),
        },
        "games": [
            Option(_("All games"), changed(request, game=None), game is None),
            *(Option(names[slug], changed(request, game=slug), slug == game) for slug in names),
        ],
        "spans": [
            Option(_("Week"), changed(request, span=None), span == Span.WEEK),
            Option(_("Month"), changed(request, span=Span.MONTH), span == Span.MONTH),
            Option(_("Ladder"), reverse("ladder", args=[game or next(iter(names))]), False),
        ],
        "audiences": _audiences(request, player, league or Among.EVERYONE),
        "last_day": last_day,
        "day_boards": [
            Option(name, reverse("board", args=[slug, last_day]) + only_league, False)
            for slug, name in names.items()
        ],
    }
    return render(request, "boards/standings.html", context)


def live_board(game: str, day: datetime.date) -> dict[str, Any]:
    """What `live-parts.js` needs to keep a page up to date."""
    return {"socket": f"/ws/leaderboards/{game}/{day}", "total": ranks.winners(day).get(game, 0)}


def _way_to_tick(daily: Daily | None, own: Entry | None) -> dict[str, Any] | None:
    """What the viewer's win lacks, while they can still do something about it."""
    if not daily or not own or days.is_ranking_closed(daily.date):
        return None
    run = daily.runs.filter(key=own.run).first()
    if not run or not (lack := verifying.why_not(run)):
        return None
    text = how_to_get_the_tick()[lack.obstacle].format(count=lack.duels_to_go)
    return {"text": text, "needs_duel": lack.obstacle != "copied"}


def _league(request: HttpRequest) -> League | None:
    return leagues.visit(request, request.GET["league"])[1] if "league" in request.GET else None


def _audiences(request: HttpRequest, player: Player | None, among: Among | League) -> list[Option]:
    return [
        Option(_("Everyone"), changed(request, among=None, league=None), among == Among.EVERYONE),
        *(
            Option(league.name, changed(request, among=None, league=league.key), league == among)
            for league in leagues.leagues_of(player)
        ),
    ]


urlpatterns = [
    path("<game:game>/daily/<day:date>/board/", board, name="board"),
    path("standings/", tables, name="standings"),
]
