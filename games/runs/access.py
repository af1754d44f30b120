"""Who may look at a run."""

from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _
from ninja.errors import HttpError

from accounts.models import Player
from accounts.players import current_player
from games.models import Run
from games.runs import contest, store


def is_withdrawn(run: Run) -> bool:
    """Whether a ban or a review keeps the run from everyone but its own player."""
    return run.player.is_banned or run.review in Run.WITHHELD


def name_for(viewer: Player | None, player: Player) -> str | None:
    """The player's name, or None if they are hidden from this viewer."""
    return None if player.is_hidden and player != viewer else player.name


def ended_run_or_error(request: HttpRequest, key: str) -> Run:
    run = store.load(key) if key.isalnum() else None
    player = current_player(request)
    if run is None or (is_withdrawn(run) and run.player != player):
        raise Http404(_("There is no such run."))
    if not contest.of(run.contest).may_see_cards(player):
        raise HttpError(403, _("Finish or give up this deal first."))
    if not run.is_over:
        raise HttpError(403, _("The run is not finished."))
    return run


def open_replay(request: HttpRequest, key: str) -> Run:
    """As `ended_run_or_error`, for a caller who will be shown the moves."""
    run = ended_run_or_error(request, key)
    contest.of(run.contest).record_opened_replay(current_player(request), run)
    return run
