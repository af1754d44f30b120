"""The Play tab, which answers "what now?"."""

import datetime
import math
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.models import Player
from accounts.players import current_player
from frontend.game_catalogue import game_of
from frontend.pages.day import day_of
from frontend.pages.decorators import interactive_page
from frontend.pages.duels import next_duel
from games.common import days
from games.common.lead_games import lead_games
from games.common.rush import same_for_strangers
from games.dailies.api import describe_today
from games.duels import view
from games.engine import get_variant
from games.models import Run
from games.tournaments import listing
from leaderboards.boards import ranks
from leaderboards.profiles import archive
from leaderboards.seasons.standings import league_place

# A player's further games go under "More games". With many games on, each has one line there.
_MOST_OWN_TILES, _MOST_FULL_TILES = 6, 13


@interactive_page
@same_for_strangers
def home(request: HttpRequest) -> HttpResponse:
    today, player = describe_today(), current_player(request)
    day, winners = day_of(request, player, today), ranks.winners(today.date)
    tiles: dict[str, dict[str, Any]] = {}
    for offer in today.games:
        variant = get_variant(offer.game)
        tiles[offer.game] = {
            "variant": variant,
            "game": game_of(variant),
            "daily": offer,
            "run": day.agenda.runs.get(offer.game),
            "winners": winners.get(offer.game, 0),
        }
    # On a new site, the lead games are shown while their deals are being prepared.
    own = lead_games() if day.agenda.is_newcomer else day.agenda.games or lead_games()
    shown = [game for game in dict.fromkeys([*day.agenda.to_do, *own]) if game in own]
    own = [game for game in own if game in shown[:_MOST_OWN_TILES]]
    closes_at = days.ranking_closes_at(today.date - datetime.timedelta(days=1))
    context = {
        "today": today.model_dump(),
        "day": day,
        "own_tiles": [tiles.pop(game) for game in own],
        "other_tiles": list(tiles.values()),
        "has_many": len(today.games) > _MOST_FULL_TILES,
        "league": league_place(player) if player else None,
        "has_archive": archive.first_day() < today.date,
        "duel": next_duel(player),
        "open_duel": view.open_side(player) if player else None,
        "tournament": listing.imminent(player),
        "left_over": left_over(player).values(),
        "ranks_for": max(0, math.ceil((closes_at - today.now).total_seconds())),
    }
    return render(request, "dailies/home.html", context)


def left_over(player: Player | None) -> dict[str, Run]:
    """The runs that last midnight interrupted, by variant. Winning one still keeps the streak."""
    if player is None:
        return {}
    yesterday = days.today() - datetime.timedelta(days=1)
    runs = player.runs.filter(
        daily__date=yesterday,
        daily__game__in=settings.GAMES,
        started_at__lt=days.ends_at(yesterday),
        status=Run.Status.PLAYING,
        is_spare=False,
    )
    return {run.daily.game: run for run in runs.select_related("daily").defer("log") if run.daily}
