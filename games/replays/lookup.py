"""Finds the game or solution that a replay shows. `games.runs.access` says who may open a run."""

import datetime

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja.errors import HttpError

from accounts.players import current_player
from games.dailies.api import daily_or_404
from games.dailies.contest import DailyContest
from games.models import Daily, FreeGame, Run
from games.models.deal import LOST_RULES, LostRulesError
from games.runs.access import open_replay


def ended_game_or_error(request: HttpRequest, key: str) -> Run | FreeGame:
    """A run or a game of free play. The deals of free play are no secret."""
    games = FreeGame.objects.select_related("deal", "player")
    game = games.filter(key=key).first() if key.isalnum() else None
    is_shown = game and (not game.player.is_banned or game.player == current_player(request))
    found = game if game and is_shown else open_replay(request, key)
    if found.deal.rules_digest == LOST_RULES:
        raise LostRulesError
    return found


def open_daily_or_error(request: HttpRequest, game: str, date: datetime.date) -> Daily:
    """The daily, for a caller who will be shown the solver's line."""
    player = current_player(request)
    contest = DailyContest(daily_or_404(game, date, player))
    if not contest.may_see_cards(player):
        raise HttpError(403, _("Finish or give up this deal first."))
    contest.record_opened_replay(player, None)
    return contest.row
