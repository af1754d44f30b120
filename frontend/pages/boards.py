"""A day's full board."""

import datetime
from typing import Any

from django.conf import settings
from django.db.models import Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.players import current_player
from frontend.charts.times import time_chart
from frontend.messages.boards import how_to_get_the_tick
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
from games.dailies import schedule
from games.engine import all_variants
from games.models import Daily
from games.runs import verifying
from leaderboards.boards import ranks
from leaderboards.boards.day_board import Entry, standings
from leaderboards.boards.histogram import histogram
from leaderboards.leagues import leagues
from leaderboards.models import Among, Board, League, Ordering, Result
from leaderboards.profiles.public import profiles_in


@personal_page
def board(request: HttpRequest, game: str, date: datetime.date) -> HttpResponse:
    today, player = days.today(), current_player(request)
    if not schedule.has_board(game, date):
        raise Http404
    order = Ordering.MOVES if request.GET.get("order") == Ordering.MOVES else Ordering.TIME
    public = next((each for each in Among if each == request.GET.get("among")), Among.EVERYONE)
    league = asked_league(request)
    among, offset = league or public, offset_of(request)
    page = standings(
        game=game, day=date, limit=PAGE_SIZE, offset=offset, order=order, among=among, viewer=player
    )
    if offset and not page.entries:
        return redirect(page_of(request, min(page.total, offset)))

    def elsewhere(game: str, day: datetime.date) -> str:
        return changed(request, reverse("board", args=[game, day]))

    own = page.me or page.unlisted
    daily = Daily.objects.filter(game=game, date=date).first()
    winners = winners_by_game(date, league) if league else ranks.winners(date, public)
    games = [
        Option(name, elsewhere(slug, date), slug == game)
        for slug, name in variant_names().items()
        if winners.get(slug) or slug == game
    ]
    orders = [
        Option(_("Fastest"), changed(request, order=None), order == Ordering.TIME),
        Option(_("Fewest moves"), changed(request, order=Ordering.MOVES), order == Ordering.MOVES),
    ]
    beside = _days_beside(game, date, among)
    context = {
        "variant": all_variants().get(game) or (daily and daily.variant),
        "is_withdrawn": game not in settings.GAMES,
        "date": date,
        "is_today": date == today,
        "daily": daily,
        "player": player,
        "league": league,
        "profiles": profiles_in(league),
        "board": page,
        "order": order,
        "is_verified_only": among == Among.VERIFIED,
        "tick": _way_to_tick(daily, page.unlisted) if among == Among.VERIFIED else None,
        "chart": time_chart(histogram(game=game, day=date, among=among), own.ms if own else None),
        "paging": paging(request, page.total, page.me.rank if page.me else None),
        "steps": {step: day and elsewhere(game, day) for step, day in beside.items()},
        "games": choices(games),
        "orders": orders if page.total > 1 else [],
        "audiences": _audiences(request, daily, among),
        "has_ticks": any(entry.verified for entry in page.entries),
        "live": live_board(game, date),
    }
    return render(request, "boards/board.html", context)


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


def _audiences(request: HttpRequest, daily: Daily | None, among: Among | League) -> list[Option]:
    """Those that have winners. A public filter must also leave someone out."""
    counts = Board.objects.filter(daily=daily).values(*Among.values).first() if daily else None
    on_board = Result.objects.filter(board=daily.pk if daily else None, player=OuterRef("player"))
    with_wins = leagues.memberships().filter(Exists(on_board), league=OuterRef("pk"))
    own = leagues.leagues_of(current_player(request)).annotate(has_wins=Exists(with_wins))
    everyone, *private = audiences(request, among, (x for x in own if x.has_wins or x == among))
    labels = {Among.SIGNED_IN: _("Signed in"), Among.VERIFIED: pgettext("the wins", "Verified")}
    public = [
        Option(label, changed(request, among=each, league=None), each == among)
        for each, label in labels.items()
        if each == among or (counts and 0 < counts[each] < counts[Among.EVERYONE])
    ]
    return choices([everyone, *public, *private])


def _days_beside(game: str, day: datetime.date, among: Among | League) -> dict[str, Any]:
    """The nearest days that have winners, and in the end today."""
    boards = Board.objects.filter(daily__game=game)
    if isinstance(among, League):
        boards = boards.filter(Exists(leagues.results_of(among).filter(board=OuterRef("pk"))))
    else:
        boards = boards.filter(**{f"{among}__gt": 0})
    dates = boards.values_list("daily__date", flat=True)
    later = dates.filter(daily__date__gt=day).order_by("daily__date").first()
    return {
        "earlier": dates.filter(daily__date__lt=day).order_by("-daily__date").first(),
        "later": later or (days.today() if day < days.today() else None),
    }


urlpatterns = [path("<former_game:game>/daily/<day:date>/board/", board, name="board")]
