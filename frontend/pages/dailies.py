"""A daily's page: Start, the table and the result."""

import datetime
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.players import current_player
from accounts.site_name import site_name
from frontend.guides.names import name_of
from frontend.messages.dailies import why_unranked
from frontend.pages.day import day_of
from frontend.pages.decorators import interactive_page
from frontend.pages.play import left_over
from frontend.pages.table import table_context
from frontend.previews.posters import shared_win
from games.common import days
from games.common.rush import kept_in_a_rush, same_for_strangers
from games.dailies import participation, schedule
from games.dailies.api import describe_today
from games.engine import get_variant
from games.medals import times
from games.models import Daily, Run
from games.replays import ghosts
from leaderboards.profiles import streaks
from leaderboards.profiles.outcomes import OwnDaily, own_daily

_medal_times = kept_in_a_rush(times.of)


@interactive_page
@same_for_strangers
def daily(request: HttpRequest, game: str, date: datetime.date | None = None) -> HttpResponse:
    today = describe_today()
    date, player = date or today.date, current_player(request)
    try:
        daily = schedule.published(game, date, player)
    except schedule.NoDailyError as error:
        if date != today.date or game not in settings.GAMES:
            raise Http404(str(error)) from error
        daily = None

    variant = daily.variant if daily else get_variant(game)
    title = name_of(variant)
    own = own_daily(daily, player, is_brief=True) if daily else OwnDaily(unranked=None)
    medals = _medal_times(daily) if daily else None
    context: dict[str, Any] = {
        **table_context(variant),
        "is_withdrawn": game not in settings.GAMES,
        "date": date,
        "today": today.model_dump(),
        "daily": daily,
        "medals": medals,
        "player": player,
        "run": own.me,
        "unranked": why_unranked()[own.unranked] if own.unranked else "",
        "own": own,
        "has_won_today": player and streaks.counted_wins(player).filter(daily__date=date).exists(),
        "state": _state(daily, own),
        "left_over": left_over(player).get(game) if date == today.date else None,
        "is_yesterday_closed": days.is_ranking_closed(today.date - datetime.timedelta(days=1)),
        "shared": shared_win(daily, request.GET.get("by", "")) if daily else None,
        "browser_daily": {
            "game": game,
            "date": date,
            "url": reverse("dated-daily", args=[game, date]),
            "run": own.me.run if own.me else "",
            "heading": " · ".join([site_name(), title, date_format(date, _("j M Y"))]),
            "title": title,
            "void_reason": daily.void_reason if daily else "",
            "medals": medals and medals.model_dump(),
            "own": own.model_dump(),
        },
    }
    if daily and own.me and own.me.status != Run.Status.PLAYING:
        context["day"] = day_of(request, player, today)
        if own.me.status == Run.Status.GIVEN_UP:
            context["credit"] = _credit(daily, own.me.run)
    return render(request, "dailies/daily.html", context)


def _state(daily: Daily | None, own: OwnDaily) -> str:
    if daily is None:
        return "preparing"
    return own.me.status if own.me else "start"


def _credit(daily: Daily, key: str) -> dict[str, int]:
    """For a player who gave up: how far they came, and how the other starters have done."""
    furthest = max(ghosts.of_run(Run.objects.get(key=key)).percents, default=0)
    return {"furthest": furthest, **participation.on_any_day(daily)}
