"""The home page and a daily's page."""

import datetime
import math
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.players import current_player
from frontend.game_catalogue import catalogue
from frontend.guides.names import name_of
from frontend.messages.dailies import why_unranked
from frontend.pages import duels
from frontend.pages.decorators import interactive_page
from frontend.pages.table import table_context
from frontend.previews.posters import shared_win
from games.common import days
from games.dailies import schedule
from games.dailies.api import describe_today
from games.engine import get_variant
from games.medals import awards, times
from games.models import Daily, Run
from leaderboards.boards import ranks
from leaderboards.profiles import streaks
from leaderboards.profiles.outcomes import OwnDaily, own_daily


@interactive_page
def home(request: HttpRequest) -> HttpResponse:
    today, player = describe_today(), current_player(request)
    offered = {offer.game: offer for offer in today.games}
    own_runs = _runs_of(player, today.date)
    earned = awards.of([run.pk for run in own_runs.values()])
    medals = {game: earned[run.pk].medal for game, run in own_runs.items() if run.pk in earned}
    winners = ranks.winners(today.date)
    tiles = [
        (
            game,
            [
                {
                    "variant": variant,
                    "daily": offered[variant.slug],
                    "run": own_runs.get(variant.slug),
                    "medal": medals.get(variant.slug),
                    "winners": winners.get(variant.slug, 0),
                }
                for variant in game.variants
            ],
        )
        for game in catalogue()
    ]
    streak = streaks.overall(player) if player else None
    closes_at = days.ranking_closes_at(today.date - datetime.timedelta(days=1))
    context = {
        "today": today.model_dump(),
        "tiles": tiles,
        "streak": streak,
        "duel": duels.next_duel(player),
        "left_over": _left_over(player).values(),
        "ranks_for": max(0, math.ceil((closes_at - today.now).total_seconds())),
    }
    return render(request, "dailies/home.html", context)


@interactive_page
def daily(request: HttpRequest, game: str, date: datetime.date | None = None) -> HttpResponse:
    today = describe_today()
    date = date or today.date
    try:
        daily = schedule.published(game, date)
    except schedule.NoDailyError as error:
        if date != today.date:
            raise Http404(str(error)) from error
        daily = None

    player, title = current_player(request), name_of(get_variant(game))
    own = own_daily(daily, player) if daily else OwnDaily(unranked=None)
    medals = times.of(daily) if daily else None
    context: dict[str, Any] = {
        **table_context(game),
        "date": date,
        "today": today.model_dump(),
        "daily": daily,
        "medals": medals,
        "player": player,
        "run": own.me,
        "unranked": why_unranked()[own.unranked] if own.unranked else "",
        "own": own,
        "state": _state(daily, own),
        "left_over": _left_over(player).get(game) if date == today.date else None,
        "is_yesterday_closed": days.is_ranking_closed(today.date - datetime.timedelta(days=1)),
        "shared": shared_win(daily, request.GET.get("by", "")) if daily else None,
        "browser_daily": {
            "game": game,
            "date": date,
            "url": reverse("dated-daily", args=[game, date]),
            "run": own.me.run if own.me else "",
            "heading": " · ".join(["Kabale", title, date_format(date, _("j M Y"))]),
            "title": title,
            "void_reason": daily.void_reason if daily else "",
            "medals": medals and medals.model_dump(),
            "own": own.model_dump(),
        },
    }
    return render(request, "dailies/daily.html", context)


def _state(daily: Daily | None, own: OwnDaily) -> str:
    if daily is None:
        return "preparing"
    return own.me.status if own.me else "start"


def _runs_of(player: Player | None, day: datetime.date) -> dict[str, Run]:
    """The player's started runs of that day, by variant."""
    if player is None:
        return {}
    runs = player.runs.filter(daily__date=day, started_at__isnull=False, is_spare=False)
    return {run.daily.game: run for run in runs.select_related("daily").defer("log") if run.daily}


def _left_over(player: Player | None) -> dict[str, Run]:
    """The runs that last midnight interrupted, by variant. Winning one still keeps the streak."""
    yesterday = days.today() - datetime.timedelta(days=1)
    return {
        game: run
        for game, run in _runs_of(player, yesterday).items()
        if game in settings.GAMES
        and not run.is_over
        and run.started_at
        and days.day_of(run.started_at) == yesterday
    }
