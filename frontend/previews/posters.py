"""Chooses the content of a link's preview: for the site, a daily, a player's win or a puzzle."""

import datetime
from dataclasses import dataclass

from django.conf import settings
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from frontend.game_catalogue import game_of
from frontend.guides.names import name_of
from frontend.messages.medals import messages as medal_words
from frontend.previews.picture import Poster
from frontend.templatetags.kabale import stopwatch
from games.challenges import tries
from games.engine import get_variant
from games.medals import awards
from games.models import Daily, Run
from games.runs import access as run_access
from leaderboards.boards import ranks
from leaderboards.profiles.outcomes import streak_of


@dataclass(frozen=True)
class SharedWin:
    run: str
    name: str
    time: str
    remarks: tuple[str, ...]


def shared_win(daily: Daily, key: str) -> SharedWin | None:
    """The win that a shared link names. None if it does not exist or is not public."""
    if not (key.isascii() and key.isalnum()):
        return None
    wins = daily.runs.filter(key=key, status=Run.Status.WON)
    run = wins.select_related("player").defer("log").first()
    if run is None or run.player.is_hidden or run_access.is_withdrawn(run):
        return None
    place, streak = ranks.places([run.pk]).get(run.pk), streak_of(run, daily)
    award = awards.of([run.pk]).get(run.pk)
    medal = award.medal if award else None
    remarks = [medal_words()[f"medal_{medal}"]] if medal else []
    if not (medal and place and place.total == 1):
        remarks += [_place_in_words(place)]
    if streak:
        remarks += [ngettext("%d day in a row", "%d days in a row", streak) % streak]
    if run.assisted:
        remarks += [_("With a hint")]
    return SharedWin(run.key, run.player.name, stopwatch(run.ms or 0), tuple(remarks))


def shared_free_win(game: str, key: str) -> SharedWin | None:
    """As `shared_win`, for a game of free play."""
    win = tries.win_for(None, key)
    if win is None or win.daily or win.deal.game != game or win.player.is_hidden:
        return None
    remarks = [_("Timed by the browser")]
    if win.assisted or win.coached:
        remarks += [_("With a hint") if win.assisted else _("With the coach")]
    return SharedWin(win.key, win.player.name, stopwatch(win.ms or 0), tuple(remarks))


def _place_in_words(place: ranks.Place | None) -> str:
    if place is None:
        return _("Unranked")
    if place.total == 1:
        return _("The only winner")
    if place.rank == 1:
        return _("First of {total} winners").format(total=place.total)
    if not place.percentile:
        return _("One of {total} winners").format(total=place.total)
    return _("Ahead of {percentile}%").format(percentile=place.percentile)


def of_daily(game: str, day: datetime.date, win: SharedWin | None) -> Poster:
    variant = get_variant(game)
    heading = tuple(game_of(variant).cards), date_format(day, _("l j F")), name_of(variant)
    if win:
        return Poster(*heading, figure=win.time, caption=win.name, badges=win.remarks)
    return Poster(*heading, *_invitation())


def of_free_win(game: str, win: SharedWin) -> Poster:
    variant = get_variant(game)
    heading = tuple(game_of(variant).cards), _("Can you beat that?"), name_of(variant)
    return Poster(*heading, figure=win.time, caption=win.name, badges=win.remarks)


def of_puzzle(game: str, day: datetime.date) -> Poster:
    variant = get_variant(game)
    heading = tuple(game_of(variant).cards), date_format(day, _("l j F")), name_of(variant)
    badges = _("Puzzle of the day"), _("No sign-up")
    return Poster(*heading, _("Find the move"), _("Only a few moves keep the win."), badges)


def of_site() -> Poster:
    cards = tuple(game_of(get_variant(settings.GAMES[0])).cards)
    return Poster(cards, _("A new deal every day"), _("Daily patience"), *_invitation())


def _invitation() -> tuple[str, str, tuple[str, ...]]:
    badges = _("Proved winnable"), _("No sign-up")
    return _("Can you win it?"), _("The same deal for everyone"), badges
