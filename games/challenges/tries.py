"""A try is a run or a free game, in the one form that a challenge compares."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from accounts.models import Player
from games.models import Daily, FreeGame, ProvedDeal, Run
from games.models.challenge import Challenge
from games.runs import access


@dataclass(frozen=True)
class Try:
    key: str
    player: Player
    deal: ProvedDeal
    daily: Daily | None
    ended_at: datetime
    # None if it was given up.
    ms: int | None
    assisted: bool
    coached: bool = False
    is_late: bool = False
    is_withdrawn: bool = False

    def is_shown_to(self, viewer: Player | None) -> bool:
        return not self.is_withdrawn or self.player == viewer


def wins(keys: Collection[str]) -> dict[str, Try]:
    """The won dailies and free games that links name, by key."""
    keys = [key for key in keys if key.isascii() and key.isalnum()]
    return {found.key: found for found in _ended(key__in=keys) if found.ms is not None}


def win_for(viewer: Player | None, key: str) -> Try | None:
    win = wins([key]).get(key)
    return win if win and win.is_shown_to(viewer) else None


def by_friends(challenges: Collection[Challenge]) -> dict[tuple[int, int], list[Try]]:
    """The friends' tries by player and deal, oldest first. They may be older than the link."""
    friends, deals = {c.friend_id for c in challenges}, {c.deal_id for c in challenges}
    found = defaultdict(list)
    for each in sorted(_ended(deals, player__in=friends), key=lambda each: each.ended_at):
        found[each.player.pk, each.deal.pk].append(each)
    return found


def _ended(deals: Collection[int] | None = None, **wanted: object) -> list[Try]:
    runs = Run.objects.filter(daily__isnull=False, **wanted).select_related("player", "daily__deal")
    games = FreeGame.objects.filter(**wanted).select_related("player", "deal")
    if deals is not None:
        runs = runs.filter(daily__deal__in=deals, is_spare=False)
        games = games.filter(deal__in=deals)
    return [
        *(_of_run(run, run.finished_at) for run in runs.defer("log") if run.finished_at),
        *map(_of_free_game, games.defer("log", "line")),
    ]


def _of_run(run: Run, ended_at: datetime) -> Try:
    return Try(
        key=run.key,
        player=run.player,
        deal=run.deal,
        daily=run.daily,
        ended_at=ended_at,
        ms=run.ms if run.status == Run.Status.WON else None,
        assisted=run.assisted,
        is_late=run.timing in (Run.Timing.LATE, Run.Timing.ARCHIVE),
        is_withdrawn=access.is_withdrawn(run),
    )


def _of_free_game(game: FreeGame) -> Try:
    return Try(
        key=game.key,
        player=game.player,
        deal=game.deal,
        daily=None,
        ended_at=game.received_at,
        ms=game.ms if game.is_won else None,
        assisted=game.assisted,
        coached=game.coached,
        is_withdrawn=game.player.is_banned,
    )
