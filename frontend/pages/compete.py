"""The Compete tab: the ways to play against other people."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.players import current_player
from frontend.pages.decorators import interactive_page
from frontend.pages.duels import next_duel
from games.tournaments import listing
from leaderboards.leagues import leagues

_MOST_TOURNAMENTS = 2


@interactive_page
def compete(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    context = {
        "duel": next_duel(player),
        "tournaments": listing.coming(player)[:_MOST_TOURNAMENTS],
        "slugs": settings.GAMES,
        "leagues": leagues.overview(player),
    }
    return render(request, "compete/compete.html", context)
