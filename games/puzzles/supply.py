"""Mines puzzles for the stock, in short turns. Only workers import it."""

import logging
import secrets
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import cycle

from games import engine
from games.common.lead_games import lead_games
from games.health import heartbeats
from games.puzzles import stock
from games.tactics.mining import mine

log = logging.getLogger(__name__)

# A new site mines this many for each lead game before anything but today's dailies.
OPENING = 3
OPENING_SECONDS, TURN_SECONDS = 15.0, 2.0
# A game that gives no puzzle in this much CPU time is left alone for a day. Each rest in a row is
# twice as long, as some games never give one.
PATIENCE_SECONDS, _DAY_SECONDS, _LONGEST_REST_DAYS = 90.0, 24 * 3600, 32


@dataclass
class _Mine:
    """What this process has learnt of mining one game."""

    tells: Counter[str] = field(default_factory=Counter)
    barren_seconds: float = 0
    rests_until: float = 0
    next_rest_days: int = 1


_mines: defaultdict[str, _Mine] = defaultdict(_Mine)


def open_lead_games(games: list[str]) -> None:
    for game in _awake(games):
        if game in lead_games() and (missing := OPENING - stock.rated(game).count()) > 0:
            _dig(game, OPENING_SECONDS, missing)


def fill(games: list[str], *, seconds: float) -> None:
    """Every other turn is the lead games', so that a game with few puzzles cannot starve them."""
    deadline = time.monotonic() + seconds
    for is_leads_turn in cycle((True, False)):
        awake = _awake(games)
        leads = [game for game in awake if is_leads_turn and game in lead_games()]
        game = stock.most_needed(leads) or stock.most_needed(awake)
        if game is None or (left := deadline - time.monotonic()) <= 0:
            return
        _dig(game, min(left, TURN_SECONDS), stock.SPARE)


def _awake(games: list[str]) -> list[str]:
    """The least barren first, since the first of equally needy games gets the turn."""
    awake = [game for game in games if _mines[game].rests_until <= time.monotonic()]
    return sorted(awake, key=lambda game: _mines[game].barren_seconds)


def _dig(game: str, seconds: float, most: int) -> None:
    state, deadline, since = _mines[game], time.monotonic() + seconds, time.process_time()
    try:
        # The seed is secret, or `kabale puzzles` could print a rated puzzle's answers.
        for puzzle in mine(engine.get_variant(game), secrets.token_hex(16), state.tells):
            if puzzle:
                stock.add(puzzle)
                state.barren_seconds, since, most = 0, time.process_time(), most - 1
                state.next_rest_days = 1
            if not most or time.monotonic() > deadline:
                break
    except (RuntimeError, ValueError):
        # Such as a false proof. The other games and the dailies must go on.
        log.exception("Mining %s puzzles failed", game)
        state.barren_seconds = PATIENCE_SECONDS
    heartbeats.beat_if_due()
    state.barren_seconds += time.process_time() - since
    if state.barren_seconds >= PATIENCE_SECONDS:
        rest_days = state.next_rest_days
        log.info("No %s puzzle found for a while; looking again in %d h", game, 24 * rest_days)
        state.barren_seconds, state.rests_until = 0, time.monotonic() + rest_days * _DAY_SECONDS
        state.next_rest_days = min(2 * rest_days, _LONGEST_REST_DAYS)
