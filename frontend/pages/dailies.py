"""Pages about a day's deals, which differ from player to player."""

import datetime
from typing import Any

from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.players import current_player
from frontend.pages.table import table_context
from frontend.shelf import shelf
from games.api.dailies import describe_today
from games.models import Daily, Run
from games.services import dailies, days
from leaderboards.models import Result
from leaderboards.results import rank_of

fresh = cache_control(private=True, no_cache=True)


@require_safe
@fresh
@ensure_csrf_cookie
def home(request: HttpRequest) -> HttpResponse:
    today = describe_today()
    offered = dailies.of_day(today.date)
    own_runs = _runs_of(current_player(request), today.date)
    results = Result.objects.filter(board__daily__date=today.date)
    winners = dict(results.values_list("board__daily__game").annotate(Count("pk")))
    tiles = [
        (
            game,
            [
                {
                    "variant": variant,
                    "daily": offered.get(variant.slug),
                    "run": own_runs.get(variant.slug),
                    "winners": winners.get(variant.slug, 0),
                }
                for variant in game.variants
            ],
        )
        for game in shelf()
    ]
    return render(request, "home.html", {"today": today.model_dump(), "tiles": tiles})


@require_safe
@fresh
@ensure_csrf_cookie
def daily(request: HttpRequest, game: str, date: datetime.date | None = None) -> HttpResponse:
    today = describe_today()
    date = date or today.date
    try:
        daily = dailies.published(game, date)
    except dailies.NoDailyError as error:
        if date != today.date:
            raise Http404(str(error)) from error
        daily = None

    player = current_player(request)
    run = _runs_of(player, date).get(game)
    context: dict[str, Any] = {
        **table_context(game),
        "date": date,
        "today": today.model_dump(),
        "daily": daily,
        "player": player,
        "run": run,
        "rank": rank_of(run.pk) if run else None,
        "state": _state(daily, run),
        "left_over": _left_over(player, game) if date == today.date else None,
        "browser_daily": {
            "game": game,
            "date": date,
            "url": reverse("dated-daily", args=[game, date]),
            "run": run.key if run else "",
        },
    }
    return render(request, "daily.html", context)


def _state(daily: Daily | None, run: Run | None) -> str:
    if daily is None:
        return "preparing"
    return run.status if run else "start"


def _runs_of(player: Player | None, day: datetime.date) -> dict[str, Run]:
    """The player's started runs of that day, by variant."""
    if player is None:
        return {}
    runs = player.runs.filter(daily__date=day, started_at__isnull=False, is_spare=False)
    return {run.deal.game: run for run in runs.select_related("daily__deal").defer("log")}


def _left_over(player: Player | None, game: str) -> Run | None:
    """Yesterday's unfinished run, while it can still be ranked."""
    yesterday = days.today() - datetime.timedelta(days=1)
    run = None if days.is_ranking_closed(yesterday) else _runs_of(player, yesterday).get(game)
    return run if run and not run.is_over else None
