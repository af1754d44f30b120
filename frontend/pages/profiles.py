"""A player's own profile and public one, and the archive of dailies."""

import datetime
import re
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from accounts.players import current_player
from frontend.charts.percentiles import percentile_chart
from frontend.game_catalogue import catalogue
from frontend.pages.decorators import personal_page
from frontend.pages.puzzles import records_of
from frontend.pages.ratings import latest_duels, ratings_of
from games.common import days
from games.engine import get_variant
from games.medals import awards
from games.ratings.history import score_between
from leaderboards.profiles import archive, months, public
from leaderboards.profiles import history as profiles
from leaderboards.profiles.months import Months
from leaderboards.seasons.months import of as month_of

RUNS_ON_A_PAGE = 10


@personal_page
def profile(request: HttpRequest) -> HttpResponse:
    player, game, today = current_player(request), _asked_game(request), days.today()
    if player is None or not player.runs.exclude(finished_at=None, duel=None).exists():
        newcomer = {"first_game": catalogue()[0], "puzzle_records": records_of(player)}
        return render(request, "profiles/profile.html", newcomer)

    page = _asked_page(request, "page")
    _asked(request, "month", months.PATTERN)
    record = profiles.profile(player)
    ratings = ratings_of(player, game)
    played = {each.game for each in record.games} | {each.game for each in ratings["all"]}
    context = {
        "profile": record,
        "this_day": today,
        "variant": game and get_variant(game),
        "played": [get_variant(slug) for slug in settings.GAMES if slug in played],
        "ratings": ratings,
        "puzzle_records": records_of(player),
        "duels": latest_duels(player, game, _asked_page(request, "duels")),
        "duel_game": game or next((each.game for each in record.games), settings.GAMES[0]),
        "chart": percentile_chart(profiles.percentiles(player, game)),
        "page": page,
        "runs": profiles.recent_runs(
            player, game, (page - 1) * RUNS_ON_A_PAGE, RUNS_ON_A_PAGE, with_duels=False
        ),
    }
    return render(request, "profiles/profile.html", context)


@personal_page
def public_profile(request: HttpRequest, name: str) -> HttpResponse:
    viewer = current_player(request)
    shown = public.find(name, viewer)
    if shown is None:
        return render(request, "profiles/nobody.html", status=404)
    medals, game = profiles.medals_by_game(shown), _asked_game(request)
    context: dict[str, Any] = {
        "shown": shown,
        "is_own": shown == viewer,
        "is_public": public.is_public(shown),
        "medals": awards.added_up(medals.values()),
        "medals_by_game": [(slug, medals[slug]) for slug in settings.GAMES if slug in medals],
        "ratings": ratings_of(shown, game),
        "puzzle_records": records_of(shown),
        "duel_game": game or settings.GAMES[0],
    }
    if viewer and viewer != shown:
        duels, dailies = score_between(viewer, shown), public.daily_score(viewer, shown)
        context |= {"duel_score": duels, "daily_score": dailies, "has_met": any(duels + dailies)}
    return render(request, "profiles/player.html", context)


@personal_page
def past_dailies(request: HttpRequest) -> HttpResponse:
    player, day = current_player(request), _asked_day(request)
    if day == days.today():
        return redirect("home")
    shown = _asked_months(request, last_day=days.today() - datetime.timedelta(days=1), usual=day)
    offered = archive.games_of(shown.shown)
    game = None if day else _asked_game(request) or [*offered, *settings.GAMES][0]
    dailies = (
        archive.of_day(day, player) if day else archive.of_month(str(game), shown.shown, player)
    )
    month = month_of(player, shown.shown)
    variants = [get_variant(slug) for slug in settings.GAMES if slug in offered or slug == game]
    context = {
        "variants": variants if len(variants) > 1 else [],
        "variant": game and get_variant(game),
        "months": shown,
        "day": day,
        "dailies": dailies,
        "month": month,
        "missed": {daily.date for daily in dailies if month.can_make_up(daily.date)},
    }
    return render(request, "profiles/archive.html", context)


def _asked(request: HttpRequest, name: str, pattern: str) -> str | None:
    text = request.GET.get(name) or None
    if text and not re.fullmatch(pattern, text):
        raise Http404(f"There is no such {name}.")
    return text


def _asked_page(request: HttpRequest, name: str) -> int:
    return int(_asked(request, name, "[1-9][0-9]{0,4}") or 1)


def _asked_game(request: HttpRequest) -> str | None:
    return _asked(request, "game", "|".join(map(re.escape, settings.GAMES)))


def _asked_day(request: HttpRequest) -> datetime.date | None:
    text = request.GET.get("day")
    try:
        return datetime.date.fromisoformat(text) if text else None
    except ValueError:
        raise Http404("There is no such day.") from None


def _asked_months(
    request: HttpRequest, last_day: datetime.date, usual: datetime.date | None = None
) -> Months:
    text = _asked(request, "month", months.PATTERN)
    wanted = months.read_month(text) if text else usual or last_day
    return Months.around(wanted, archive.first_day(), last_day)


urlpatterns = [
    path("profile/", profile, name="profile"),
    path("players/<path:name>/", public_profile, name="player"),
    path("archive/", past_dailies, name="archive"),
]
