"""Looks through ended games for the positions in which they were lost. Only workers import it."""

import logging
import time
from collections.abc import Iterator
from datetime import timedelta
from itertools import chain, islice, zip_longest

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.analysis.analyser import Analyser, Effort
from games.analysis.tree import GameTree
from games.engine import History, Move, Position, parse_move
from games.engine.history import RESTART, UNDO
from games.health import heartbeats
from games.models import FreeGame, Run
from games.models.puzzle import Mistake
from games.replays import recordings
from games.tactics.judging import puzzle_of

log = logging.getLogger(__name__)

MOST_A_GAME = 3
_EFFORT = Effort(rounds=(0.03, 0.2), total_seconds=2, winning_lines=0)
_SECONDS_A_MOVE = 0.2
# Older games, as after an upgrade, are not remembered well enough to learn from.
_OLDEST = timedelta(days=30)
_AT_ONCE = 100


def look_through(*, seconds: float) -> None:
    """The latest games first, so that a backlog does not keep a player waiting."""
    deadline = time.monotonic() + seconds
    while games := _waiting():
        for game in games:
            _store(game, _mistakes_or_none(game))
            heartbeats.beat_if_due()
            if time.monotonic() > deadline:
                return


def _waiting() -> list[Run | FreeGame]:
    since = timezone.now() - _OLDEST
    runs = Run.objects.filter(finished_at__isnull=False, finished_at__gt=since, is_searched=False)
    free = FreeGame.objects.filter(received_at__gt=since, is_searched=False)
    latest = (
        runs.select_related(*Run.DEALS).order_by("-pk")[:_AT_ONCE],
        free.select_related("deal").order_by("-pk")[:_AT_ONCE],
    )
    return [game for game in chain.from_iterable(zip_longest(*latest)) if game]


def _mistakes_or_none(game: Run | FreeGame) -> list[Mistake]:
    try:
        return list(islice(_mistakes(recordings.of(game)), MOST_A_GAME))
    except Exception:
        # One game must not hold up the others.
        log.exception("Could not look through %s", game)
        return []


def _mistakes(recording: recordings.Recording) -> Iterator[Mistake]:
    deal, steps = recording.deal, recording.steps
    was_never_lost = recording.is_won and {UNDO, RESTART}.isdisjoint(steps)
    if was_never_lost or deal.game not in settings.GAMES or not deal.has_current_rules:
        return
    tree = GameTree(deal.opening(), steps)
    analyser = Analyser(tree, _EFFORT, deal.proof.split())
    for _ in analyser.work():
        pass
    # A player may go wrong in the same position again after an undo.
    firsts = {tree.visits[step - 1]: step for step in reversed(analyser.survey.mistakes())}
    for step in sorted(firsts.values())[: 2 * MOST_A_GAME]:
        position, played = tree.positions[tree.visits[step - 1]], str(parse_move(steps[step - 1]))
        puzzle = puzzle_of(position, _line_of(deal.opening(), steps[: step - 1]), _SECONDS_A_MOVE)
        if puzzle and played in puzzle.losses:
            yield Mistake(game=deal.game, step=step, played=played, content=puzzle.to_json())


def _line_of(opening: Position, steps: list[str]) -> list[Move]:
    history = History(opening)
    for step in steps:
        history.step(step)
    return list(history.line)


def _store(game: Run | FreeGame, mistakes: list[Mistake]) -> None:
    row = type(game).objects.filter(pk=game.pk)
    with transaction.atomic():
        # The game may have been deleted, merged into another player or searched meanwhile.
        if not row.filter(is_searched=False).update(is_searched=True):
            return
        player_id = row.values_list("player", flat=True).get()
        for mistake in mistakes:
            mistake.player_id = player_id
            setattr(mistake, "run" if isinstance(game, Run) else "free_game", game)
        Mistake.objects.bulk_create(mistakes)
