"""Stores the games of free play that browsers report."""

from collections.abc import Sequence
from itertools import accumulate

from django.core.exceptions import ValidationError

from accounts.models import Player
from games import engine
from games.analysis.tree import GameTree
from games.engine.history import canonical_step
from games.freeplay import deals
from games.models import FreeGame, ProvedDeal
from games.models.run import Step, write_steps


def record(
    *,
    player: Player,
    key: str,
    deal: ProvedDeal,
    moves: Sequence[str],
    ms: int,
    assisted: bool,
    coached: bool = False,
    steps: Sequence[str] = (),
    times: Sequence[int] = (),
) -> FreeGame:
    """Counts a game once, however often it is sent. The replay decides whether it was won."""
    position, line = deals.replay(deal, moves)
    finish = engine.finishing_moves(position)
    line += map(str, finish or [])
    facts = {
        "player": player,
        "deal": deal,
        "line": " ".join(line),
        "log": write_steps(_log(deal, line, steps, times, ms)) if steps or times else "",
        "is_won": finish is not None,
        "assisted": assisted,
        "coached": coached,
        "ms": ms,
        "moves": len(line),
    }
    return FreeGame.objects.get_or_create(key=key, defaults=facts)[0]


def _log(
    deal: ProvedDeal, line: list[str], steps: Sequence[str], times: Sequence[int], ms: int
) -> list[Step]:
    """The steps with their times, followed by the finishing moves. The times never decrease."""
    if len(steps) != len(times):
        raise ValidationError('"times" must have one time for each of "steps".')
    kept = GameTree(deal.opening(), steps).line
    if kept != line[: len(kept)]:
        raise ValidationError('"steps" must lead to the line in "moves".')
    clock = accumulate((min(time, ms) for time in times), max)
    log = [Step(time, canonical_step(step)) for time, step in zip(clock, steps, strict=True)]
    return log + [Step(ms, move) for move in line[len(kept) :]]
