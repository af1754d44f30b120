import datetime

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from ninja import Query, Router

from accounts.players import current_player
from accounts.security import Problem
from games.services import days
from leaderboards.standings import Standings, standings

router = Router(tags=["leaderboards"])


@router.get("/leaderboards/{game}/{date}", response={200: Standings, 404: Problem})
def leaderboard(
    request: HttpRequest,
    response: HttpResponse,
    game: str,
    date: datetime.date,
    limit: int = Query(100, ge=1, le=100),  # type: ignore[type-arg]
) -> Standings:
    """The day's fastest runs, and the caller's own place however far down it is."""
    if game not in settings.GAMES or date > days.today():
        raise Http404("There is no board for that game and day.")
    add_never_cache_headers(response)
    return standings(game=game, day=date, limit=limit, viewer=current_player(request))
